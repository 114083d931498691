/** A click's first box, with no training: hundreds of candidate boxes are scored on a few cues, and then vote. */
import { groups } from 'd3-array';
import { centreOf } from '../geometry/box';
import type { ImageRef, Imagery } from '../imagery/imagery';
import { consensusOf } from './consensus';
import { layoutOf } from './layout';
import type { Guess, Mark, MarkedImage } from './mark';
import { neighbourhoodsOf } from './neighbourhoods';
import { search, type Seen } from './search';
import { drawnOn, type KnownBox, spreadOut, type Usual, usualFrom, withLocal } from './usual';

export { type Guess, type KnownBox, type Mark, type MarkedImage, usualFrom };

/** How many marks of a class are guessed ahead of the rest, to learn what is usual for it. */
const SCOUTS_PER_PROJECT = 24;
const SCOUTS_PER_NEIGHBOURHOOD = 7;

/** `neighbours` are marks on the same image, and may include `mark`. */
export async function guessBox(
  imagery: Imagery,
  image: ImageRef,
  mark: Mark,
  neighbours: readonly Mark[],
  usual: Usual,
  seen?: Seen,
): Promise<Guess> {
  return consensusOf(await search(imagery, image, mark, layoutOf(image.id, mark, neighbours, usual), seen));
}

/** Guesses every mark, an image at a time. `guesses[i]` answers `marks[i]`. */
export async function* guessAll(
  imagery: Imagery,
  images: readonly MarkedImage[],
): AsyncGenerator<{ imageId: string; guesses: Guess[] }> {
  const usual = await survey(imagery, images);
  for (const marked of images) {
    const found = new Map<Mark, Guess>();
    for (const neighbourhood of neighbourhoodsOf(marked)) {
      const together = await guessTogether(imagery, neighbourhood, usual);
      for (const [mark, { box, doubt }] of together) found.set(mark, { box, doubt });
    }
    yield { imageId: marked.image.id, guesses: marked.marks.flatMap((mark) => found.get(mark) ?? []) };
  }
}

/** What is usual over the project, from the user's boxes and a few guesses of each class. */
async function survey(imagery: Imagery, images: readonly MarkedImage[]): Promise<Usual> {
  const known = images.flatMap(drawnOn);
  const fromDrawn = usualFrom(known);
  const marks = images.flatMap((marked) => marked.marks);
  const scouts = new Set(someOfEachClass(marks, SCOUTS_PER_PROJECT).flat());
  for (const marked of images) {
    for (const mark of marked.marks) {
      if (scouts.has(mark)) known.push(await guessOn(imagery, marked, mark, fromDrawn));
    }
  }
  return usualFrom(known);
}

/** Guesses a few marks each on its own, and then all of them, each in the light of those before it. */
async function guessTogether(imagery: Imagery, marked: MarkedImage, usual: Usual): Promise<Map<Mark, KnownBox>> {
  const found = new Map<Mark, KnownBox>();
  const drawn = drawnOn(marked);
  const fromDrawn = withLocal(usual, drawn);
  // The first of a class needs no scouting: it is guessed again before any other could learn from it.
  const scouts = someOfEachClass(marked.marks, SCOUTS_PER_NEIGHBOURHOOD).flatMap((ofClass) => ofClass.slice(1));
  const seen = new Map<Mark, Seen>(scouts.map((mark) => [mark, new Map() as Seen]));
  for (const mark of scouts) found.set(mark, await guessOn(imagery, marked, mark, fromDrawn, seen.get(mark)));
  for (const mark of marked.marks) {
    found.delete(mark);
    const local = [...drawn, ...found.values()].filter(({ classId }) => classId === mark.classId);
    found.set(mark, await guessOn(imagery, marked, mark, withLocal(usual, local), seen.get(mark)));
  }
  return found;
}

async function guessOn(
  imagery: Imagery,
  marked: MarkedImage,
  mark: Mark,
  usual: Usual,
  seen?: Seen,
): Promise<KnownBox> {
  const { image, marks, others = [], drawn } = marked;
  const neighbours = [...marks, ...others, ...drawn.map(({ classId, box }) => ({ classId, click: centreOf(box) }))];
  return {
    ...(await guessBox(imagery, image, mark, neighbours, usual, seen)),
    classId: mark.classId,
    imageId: image.id,
  };
}

const someOfEachClass = (marks: readonly Mark[], count: number): Mark[][] =>
  groups(marks, ({ classId }) => classId).map(([, ofClass]) => spreadOut(ofClass, count));
