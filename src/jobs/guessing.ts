/** The first box of each object, which the labellers start from. */
import { group } from 'd3-array';
import { boxFromRect, centreOf } from '../geometry/box';
import { type Guess, guessAll, type Mark } from '../guess/guess';
import { settledBox } from '../learning/labelling/subjects';
import { letMessagesIn } from '../learning/loop';
import { isHeldOut } from '../learning/sampling/ground';
import { wantsMachineBox } from '../project/objects';
import type { MachineRecord, ObjectRecord } from '../project/records';
import type { JobContext } from './context';
import type { Job } from './events';
import { pace } from './training';

function markOf({ click, upright, classId }: ObjectRecord): Mark[] {
  if (upright) return [{ click: centreOf(boxFromRect(upright)), upright, classId }];
  return click ? [{ click, classId }] : [];
}

/** Adds a guess for each of `objects` that needs one to `guesses`, and reports as boxes those that `report` picks. */
export async function* guessObjects(
  { project, imagery }: JobContext,
  objects: readonly ObjectRecord[],
  guesses: Map<string, Guess>,
  { report, stop }: { report: (object: ObjectRecord) => boolean; stop?: AbortSignal },
): Job {
  const asked = group(
    objects.filter((object) => wantsMachineBox(object) && !guesses.has(object.id) && markOf(object).length),
    (object) => object.imageId,
  );
  if (!asked.size) return;
  // A held-out box must not lend its size to the boxes that a detector learns from.
  const exampleOf = (object: ObjectRecord) => (isHeldOut(project, object) ? undefined : settledBox(project, object));
  const images = project.images().flatMap((image) => {
    const [here, own] = [project.objectsOn(image.id), new Set(asked.get(image.id))];
    const drawn = here.flatMap((object) => {
      const box = exampleOf(object);
      return box ? { classId: object.classId, box } : [];
    });
    const others = here.filter((object) => !own.has(object) && !exampleOf(object)).flatMap(markOf);
    return own.size || drawn.length ? { image, marks: [...own].flatMap(markOf), others, drawn } : [];
  });

  const progress = pace('prepare', 'Guessing boxes');
  yield progress(0);
  let done = 0;
  for await (const found of guessAll(imagery, images)) {
    const here = asked.get(found.imageId) ?? [];
    here.forEach((object, i) => guesses.set(object.id, found.guesses[i]));
    const boxes = here.flatMap((object, i): MachineRecord | [] =>
      report(object) ? { kind: 'machine', id: object.id, source: 'guess', ...found.guesses[i] } : [],
    );
    if (boxes.length) yield { type: 'boxes', boxes };
    yield progress(++done / images.length);
    await letMessagesIn();
    if (stop?.aborted) return;
  }
}
