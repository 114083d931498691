/** From chips to boxes: a coarse look, then fine ones, each averaged over four turned or mirrored views. */
import { mean, range } from 'd3-array';
import { type Box, fromBoxFrame, longSideFirst } from '../../geometry/box';
import { iou } from '../../geometry/overlap';
import { type Chip, normalised } from '../labelling/chips';
import { meanBox } from '../labelling/box-mean';
import { lookInputs } from './looks';
import { type answeringStep, BATCH } from './step';
import { coarseWindow, fineWindow, type Window } from './windows';

const VIEWS = 4;

export interface Prediction {
  box: Box;
  /** The mean IoU of every view's box with the final one. */
  agreement: number;
}

/** At most `BATCH / VIEWS` chips. */
export async function predict(
  step: ReturnType<typeof answeringStep>,
  chips: readonly Chip[],
  classNames: string[],
): Promise<Prediction[]> {
  async function look(head: 'coarse' | 'fine', windowOf: (chip: number, view: number) => Window): Promise<Box[][]> {
    const looks = range(BATCH).map((i) => {
      const chip = Math.floor(i / VIEWS) % chips.length;
      return { chip: chips[chip], window: windowOf(chip, i % VIEWS), colours: normalised(chips[chip]) };
    });
    const codes = (await step.run(lookInputs(looks, classNames), [head]))[head];
    const width = codes.length / BATCH;
    const boxes = looks.map(({ window }, i) => window.decode(codes.subarray(i * width, (i + 1) * width)));
    return chips.map((_, chip) => boxes.slice(chip * VIEWS, (chip + 1) * VIEWS));
  }
  const refine = (views: Box[][]) => {
    const around = views.map((boxes) => longSideFirst(consensus(boxes)));
    return look('fine', (chip, view) => fineWindow(askew(around[chip], view), view));
  };

  const coarse = await look('coarse', (chip, view) => {
    const { subject, length } = chips[chip];
    return coarseWindow(subject.click, length, { angle: 0.625 * Math.PI * view, mirrored: view % 2 === 1 });
  });
  const fine = await refine(await refine(coarse));
  return fine.map((boxes, chip) => {
    const box = consensus(boxes);
    return {
      box,
      agreement: mean([...coarse[chip], ...boxes], (other) => iou(box, other)) ?? 0,
    };
  });
}

/**
 * Each view starts from a box that is off in its own way, and the four errors cancel. A network that has learnt little
 * hands them back as they are, and so shows it in its agreement.
 */
function askew(box: Box, view: number): Box {
  const [a, b] = [view & 1 ? 1 : -1, view & 2 ? 1 : -1];
  const { x, y } = fromBoxFrame(box, { x: 0.05 * a * b * box.w, y: 0.07 * a * b * box.h });
  return longSideFirst({ ...box, cx: x, cy: y, w: box.w * Math.exp(0.12 * a), h: box.h * Math.exp(0.12 * b) });
}

/** A mean in which a box counts by how well it agrees with the others, so that one stray view does no harm. */
function consensus(boxes: Box[]): Box {
  const ranked = boxes
    .map((box) => ({ box, weight: (mean(boxes, (other) => iou(box, other)) ?? 0) ** 4 + 1e-9 }))
    .sort((a, b) => b.weight - a.weight);
  return meanBox(
    ranked.map(({ box }) => box),
    ranked.map(({ weight }) => weight),
  );
}
