/** A click's first box, with no training: many candidates are scored on a few cues, and vote. */
import { groups } from 'd3-array';
import { type Box, centreOf } from '../geometry/box';
import type { ImageRef, Imagery } from '../imagery/imagery';
import { consensusOf } from './consensus';
import { layoutOf } from './layout';
import type { Guess, Mark } from './mark';
import { search } from './search';
import { type KnownBox, spreadOut, type Usual, usualFrom } from './usual';

export { type Guess, type KnownBox, type Mark, type Usual, usualFrom };

export interface MarkedImage {
  image: ImageRef;
  marks: readonly Mark[];
  drawn: readonly { classId: string; box: Box }[];
}

/** How many marks of a class are guessed first, to learn what is usual: over the project, and on each image. */
const SCOUTS_PER_CLASS = 24;
const SCOUTS_PER_IMAGE = 8;

/** `neighbours` are the marks on the same image, and may include `mark`. */
export async function guessBox(
  imagery: Imagery,
  image: ImageRef,
  mark: Mark,
  neighbours: readonly Mark[],
  usual: Usual,
): Promise<Guess> {
  return consensusOf(await search(imagery, image, mark, layoutOf(image.id, mark, neighbours, usual)));
}

/** Guesses every mark, an image at a time. `guesses[i]` answers `marks[i]`. */
export async function* guessAll(
  imagery: Imagery,
  images: readonly MarkedImage[],
): AsyncGenerator<{ imageId: string; guesses: Guess[] }> {
  const guessEach = async ({ image, marks, drawn }: MarkedImage, chosen: readonly Mark[], usual: Usual) => {
    const neighbours = [...marks, ...drawn.map(({ classId, box }) => ({ classId, click: centreOf(box) }))];
    const known: KnownBox[] = [];
    for (const mark of chosen) {
      known.push({
        ...(await guessBox(imagery, image, mark, neighbours, usual)),
        classId: mark.classId,
        imageId: image.id,
      });
    }
    return known;
  };

  const drawn = images.flatMap(({ image, drawn }) => drawn.map((own) => ({ ...own, imageId: image.id, doubt: 0 })));
  const fromDrawn = usualFrom(drawn);
  const scouts = new Set(
    someOfEachClass(
      images.flatMap(({ marks }) => marks),
      SCOUTS_PER_CLASS,
    ),
  );
  const scouted: KnownBox[] = [];
  for (const marked of images) {
    scouted.push(
      ...(await guessEach(
        marked,
        marked.marks.filter((mark) => scouts.has(mark)),
        fromDrawn,
      )),
    );
  }
  const overall = usualFrom([...drawn, ...scouted]);

  for (const marked of images) {
    const imageId = marked.image.id;
    const own = marked.drawn.map((known) => ({ ...known, imageId, doubt: 0 }));
    const firstLook = await guessEach(marked, someOfEachClass(marked.marks, SCOUTS_PER_IMAGE), overall);
    const local = usualFrom([...own, ...firstLook]);
    const usual = new Map(
      [...overall].map(([id, known]) => [id, { ...known, byImage: local.get(id)?.byImage ?? known.byImage }]),
    );
    const guesses = await guessEach(marked, marked.marks, usual);
    yield { imageId, guesses: guesses.map(({ box, doubt }) => ({ box, doubt })) };
  }
}

const someOfEachClass = (marks: readonly Mark[], count: number): Mark[] =>
  groups(marks, ({ classId }) => classId).flatMap(([, ofClass]) => spreadOut(ofClass, count));
