import { invert, transformBox } from '../../geometry/affine';
import type { BagView, ScoredBox } from '../results';
import { BOX_NUMBERS, boxAt } from '../tensor-maths';
import type { Batch, ChipView, Phase } from './batch';
import { CLICKS } from './step';

export const VIEW_OUTPUTS = ['angle', 'coarse', 'refined', 'merged'] as const;

/** The first click of a batch, from the step's own outputs, taken back to its image. */
export function bagView(
  batch: Batch,
  phase: Phase,
  outputs: Record<(typeof VIEW_OUTPUTS)[number], Float32Array>,
): BagView {
  const [original, second] = [batch.views[0], batch.views[CLICKS]];
  const toImage = invert(original.fromImage);
  const bag = (numbers: Float32Array): ScoredBox[] =>
    Array.from({ length: numbers.length / (BOX_NUMBERS + 1) }, (_, i) => i * (BOX_NUMBERS + 1)).map((at) => ({
      box: transformBox(toImage, boxAt(numbers, at)),
      score: numbers[at + BOX_NUMBERS],
    }));
  const inImage = (view: ChipView, angle: number) =>
    transformBox(invert(view.fromImage), { cx: 0, cy: 0, w: 1, h: 1, angle }).angle;
  return {
    kind: 'bag',
    objectId: original.patch.subject.object.id,
    phase,
    coarse: bag(outputs.coarse),
    refined: bag(outputs.refined),
    merged: transformBox(toImage, boxAt(outputs.merged, 0)),
    secondView: batch.secondViews[0],
    angles: phase === 1 ? undefined : [inImage(original, outputs.angle[0]), inImage(second, outputs.angle[CLICKS])],
  };
}
