/** Merges a colleague's archive into a project. `sightings.ts` says how the newer side is known. */
import { boxFromRect } from '../../geometry/box';
import { squareAround } from '../../geometry/rect';
import { added, type Change, type Edit } from '../../project/edit';
import { boxOf, positionOf } from '../../project/objects';
import { pairClicksWithBoxes } from '../../project/pairing';
import { Project } from '../../project/project';
import type { ImageRecord, ObjectRecord } from '../../project/records';
import { aligned } from './align';
import type { Archive } from './layout';
import { fingerprint, type SharedRecord, type Sighting, Sightings } from './sightings';

/** Two people's clicks on one small object fall within about half of this, in pixels. */
const CLICK_SPREAD = 12;

/** One record as the two sides have it. A side that has none has deleted it, or never had it. */
export interface Difference {
  mine?: SharedRecord;
  theirs?: SharedRecord;
}

export interface MergePlan {
  /** Changed on their side alone. */
  incoming: Difference[];
  /** Changed on both sides, or one object marked by both. */
  conflicts: Difference[];
  /** The archive's records, in the project's ids. */
  theirs: Project;
  localId: (id: string) => string;
  /** What the project has sighted once the merge is made. */
  sightings: Sighting[];
}

interface Side {
  project: Project;
  seen: Sightings;
}

type Verdict = 'keep' | 'take' | 'conflict';

function judge({ mine, theirs }: Difference, me: Side, them: Side): Verdict {
  if (mine && theirs) {
    if (fingerprint(mine) === fingerprint(theirs)) return 'keep';
    const [theyAreNewer, iAmNewer] = [them.seen.has(mine), me.seen.has(theirs)];
    if (theyAreNewer === iAmNewer) return 'conflict';
    return theyAreNewer ? 'take' : 'keep';
  }
  if (theirs && !me.seen.knows(theirs)) return 'take';
  if (theirs) return me.seen.has(theirs) ? 'keep' : 'conflict';
  if (!mine || !them.seen.knows(mine)) return 'keep';
  return them.seen.has(mine) ? 'take' : 'conflict';
}

/** Suggestions are a machine's work, so nobody is asked about them. Only their answers to them matter. */
function judgeSuggestion(difference: Difference, verdict: Verdict): Verdict {
  const { theirs } = difference;
  if (theirs?.kind === 'suggestion') return theirs.rejected && verdict !== 'keep' ? 'take' : 'keep';
  return verdict === 'take' ? 'take' : 'keep';
}

function marksOn(project: Project, imageId: string): SharedRecord[] {
  return [
    ...project.onImage('area', imageId),
    ...project.objectsOn(imageId),
    ...project.onImage('suggestion', imageId),
  ];
}

/** Their new objects that lie on one of mine which they have not seen, each with that object. */
function markedTwice(image: ImageRecord, me: Side, them: Side): Map<string, ObjectRecord> {
  const newTo = (other: Side, { project }: Side) =>
    project.objectsOn(image.id).flatMap((object) => {
      const click = positionOf(project, object);
      if (!click || other.seen.knows(object) || other.project.get('object', object.id)) return [];
      const box = boxOf(project, object)?.box ?? boxFromRect(squareAround(click, CLICK_SPREAD));
      return [{ object, classId: object.classId, click, box }];
    });
  const [mine, theirs] = [newTo(them, me), newTo(me, them)];
  const twins = new Map<string, ObjectRecord>();
  for (const [their, my] of pairClicksWithBoxes(theirs, mine)) twins.set(their.object.id, my.object);
  // My bare click may lie in their box, though far from its centre.
  const paired = new Set(twins.values());
  const rest = pairClicksWithBoxes(
    mine.filter(({ object }) => !paired.has(object)),
    theirs.filter(({ object }) => !twins.has(object.id)),
  );
  for (const [my, their] of rest) twins.set(their.object.id, my.object);
  return twins;
}

function* differencesOn(image: ImageRecord, me: Side, them: Side): Generator<[Difference, Verdict]> {
  const own = me.project.get('image', image.id);
  const theirMarks = marksOn(them.project, image.id);
  if (!own) {
    for (const theirs of [image, ...theirMarks]) yield [{ theirs }, 'take'];
    return;
  }
  const twins = markedTwice(image, me, them);
  const differences: Difference[] = [
    { mine: own, theirs: image },
    ...theirMarks.map((theirs) => ({ mine: me.project.get(theirs.kind, theirs.id) ?? twins.get(theirs.id), theirs })),
    ...marksOn(me.project, image.id).flatMap((mine) => (them.project.get(mine.kind, mine.id) ? [] : [{ mine }])),
  ];
  for (const difference of differences) {
    const verdict = judge(difference, me, them);
    const { kind } = difference.theirs ?? difference.mine ?? image;
    yield [difference, kind === 'suggestion' ? judgeSuggestion(difference, verdict) : verdict];
  }
}

/** Looks only at the archive's images. No image or class of the project is ever removed. */
export function planMerge(project: Project, sighted: readonly Sighting[], archive: Archive<unknown>): MergePlan {
  const { records, localId } = aligned(project, archive);
  const me = { project, seen: new Sightings(sighted) };
  const them = { project: new Project(records), seen: new Sightings(archive.sightings) };
  const sorted: Record<Verdict, Difference[]> = { keep: [], take: [], conflict: [] };
  for (const theirs of them.project.classes()) {
    const difference = { mine: project.get('class', theirs.id), theirs };
    sorted[judge(difference, me, them)].push(difference);
  }
  for (const image of them.project.images()) {
    for (const [difference, verdict] of differencesOn(image, me, them)) sorted[verdict].push(difference);
  }
  for (const [imageId, key, print] of archive.sightings) me.seen.add([localId(imageId), key, print]);
  const sightings = me.seen.note(records).list();
  return { incoming: sorted.take, conflicts: sorted.conflict, theirs: them.project, localId, sightings };
}

function classIdsIn(record: SharedRecord | undefined): readonly string[] {
  if (!record || record.kind === 'class') return [];
  return 'classId' in record ? [record.classId] : record.finished;
}

/** The edit that takes all that is incoming, and their side of the conflicts in `conceded`. */
export function mergeEdit(project: Project, plan: MergePlan, conceded: Iterable<Difference>): Edit {
  const taken = [...plan.incoming, ...conceded];
  // A class that was deleted here comes back if their work uses it.
  const needed = new Set(taken.flatMap(({ theirs }) => classIdsIn(theirs)));
  for (const { theirs } of taken) if (theirs?.kind === 'class') needed.delete(theirs.id);
  const revived = plan.theirs.classes().filter(({ id }) => needed.has(id) && !project.get('class', id));

  return [...revived.map((theirs): Difference => ({ theirs })), ...taken].flatMap(({ mine, theirs }): Change[] => {
    if (!theirs) return [{ before: mine }];
    const order = mine && 'order' in mine ? mine.order : project.nextOrder();
    const after = 'order' in theirs ? { ...theirs, order } : theirs;
    const machineBox = plan.theirs.get('machine', theirs.id);
    const changes =
      mine?.id === theirs.id ? [{ before: mine, after }] : [...(mine ? [{ before: mine }] : []), { after }];
    return machineBox ? [...changes, added(machineBox)] : changes;
  });
}
