/** From chips to boxes. The box comes from an upright view, and the doubt from how well a turned one agrees with it. */
import { range } from 'd3-array';
import { invert, transformBox } from '../../geometry/affine';
import { iou } from '../../geometry/overlap';
import type { Guess } from '../../guess/guess';
import { type Chip, normalised } from '../labelling/chips';
import { BOX_NUMBERS, boxAt } from '../tensor-maths';
import { chipInputs, chipTransform, type ChipView, type Phase } from './batch';
import { type answeringStep, CLICKS } from './step';

/** At most `CLICKS` chips. */
export async function predict(
  step: ReturnType<typeof answeringStep>,
  chips: readonly Chip[],
  classNames: string[],
  phase: Phase,
): Promise<Guess[]> {
  const views = [0, Math.PI / 3].flatMap((turn) => range(CLICKS).map((i) => plainView(chips[i % chips.length], turn)));
  const { merged } = await step.run(chipInputs(views, classNames, phase), ['merged']);
  const boxes = views.map((view, i) => transformBox(invert(view.fromImage), boxAt(merged, i * BOX_NUMBERS)));
  return chips.map((_, i) => ({ box: boxes[i], doubt: 1 - Math.min(1, iou(boxes[i], boxes[CLICKS + i])) }));
}

const plainView = (chip: Chip, turn: number): ChipView => ({
  patch: chip,
  fromImage: chipTransform(chip, { scale: 1, angle: turn, mirrored: false }),
  colours: normalised(chip),
  zoom: 1,
  // Until phase 3 has taught the angles, the proposals borrow the guess's.
  angle: chip.subject.seed.box.angle + turn,
});
