/** The views of PointOBB: each click's chip, and a partner that is resized, rotated or flipped. */
import { chain, rotation, transformBox, transformPoint, translation } from '../../geometry/affine';
import { type Box, boxContains } from '../../geometry/box';
import { iou } from '../../geometry/overlap';
import { type Chip, classOf, disguised } from '../labelling/chips';
import type { Lesson } from '../labelling/lessons';
import type { Reached } from '../loop';
import type { Random } from '../random';
import type { BagView } from '../results';
import { type Crop, packCrops, type Pose, viewOf } from '../sampling/patch';
import { boxNumbers } from '../tensor-maths';
import { COARSE_SIZES } from './bags';
import { CENTRE, CHIP, CHIP_LENGTH } from './network';
import type { PointObbSettings } from './settings';
import { type ChipInput, type LessonInput, NEGATIVES } from './step';

export type Phase = BagView['phase'];

export const phaseAt = ({ step, share }: Reached, settings: PointObbSettings): Phase =>
  share < settings['phase-2'] ? 1 : share < settings['phase-3'] || step < settings['angle-steps'] ? 2 : 3;

export interface ChipView extends Crop {
  patch: Chip;
  /** Against the original view. The proposals grow with it. */
  zoom: number;
  /** Of the proposals, until phase 3. */
  angle: number;
}

/** `pose.scale` is relative to the scale that makes the object `CHIP_LENGTH` long. */
export const chipTransform = (chip: Chip, pose: Pose) =>
  viewOf(chip.subject.click, { ...pose, scale: (pose.scale * CHIP_LENGTH) / chip.length }, { x: CENTRE, y: CENTRE });

export function chipInputs(views: ChipView[], classNames: string[], phase: Phase): Record<ChipInput, Float32Array> {
  return {
    crops: packCrops(views),
    // The last class is background.
    labels: Float32Array.from(views.flatMap(({ patch }) => [...classOf(patch, classNames), 0])),
    zoom: Float32Array.from(views, (view) => view.zoom),
    viewAngle: Float32Array.from(views, (view) => view.angle),
    predictedAngle: Float32Array.from(views, () => Number(phase === 3)),
  };
}

export interface Batch {
  /** The originals, then their partners. */
  views: ChipView[];
  secondViews: BagView['secondView'][];
  inputs: Record<Exclude<LessonInput, 'rates'>, Float32Array>;
}

export class BatchMaker {
  private readonly negatives: Box[] = [];

  constructor(
    private readonly settings: PointObbSettings,
    private readonly random: Random,
  ) {}

  make(lessons: Lesson[], phase: Phase): Batch {
    const pairs = lessons.map(({ chip }) => this.pairOf(chip, phase));
    const views = [...pairs.map((pair) => pair.original), ...pairs.map((pair) => pair.second)];
    const negatives = views.flatMap((view) => this.negativesFor(view));
    const known = views.map((view) => transformBox(view.fromImage, view.patch.subject.seed.box));
    const inputs = {
      negatives: Float32Array.from(negatives.flatMap(({ box }) => boxNumbers(box))),
      keptNegatives: Float32Array.from(negatives, ({ kept }) => Number(kept)),
      known: Float32Array.from(known.flatMap(boxNumbers)),
      trust: Float32Array.from([...lessons, ...lessons], (lesson) => lesson.trust),
      counted: Float32Array.from(views, (_, i) => Number(phase > 1 || i < lessons.length)),
      sign: Float32Array.from(pairs, ({ kind }) => (kind === 'flipped' ? -1 : 1)),
      turn: Float32Array.from(pairs, ({ turn }) => turn),
      sizing: Float32Array.of(Number(phase === 1)),
    };
    return { views, secondViews: pairs.map(({ kind }) => kind), inputs };
  }

  private pairOf(chip: Chip, phase: Phase) {
    const { random } = this;
    const pose = { scale: random.factor(0.2), angle: random.between(0, 2 * Math.PI), mirrored: random.chance(0.5) };
    const colours = disguised(chip, random);
    const view = (change: Partial<Pose>, zoom = 1, turn = 0): ChipView => {
      const fromImage = chipTransform(chip, { ...pose, scale: pose.scale * zoom, angle: pose.angle + turn, ...change });
      // The paper's proposals are upright in the original view. An anchored box's angle is a better start.
      const angle = this.settings.anchor ? transformBox(fromImage, chip.subject.seed.box).angle : turn;
      return { patch: chip, fromImage, colours, zoom, angle };
    };
    const original = view({});
    // The paper resizes by 0.5 to 1.5, but a chip has no room for its largest proposals to grow by half.
    if (phase === 1) return { original, kind: 'resized' as const, turn: 0, second: view({}, random.between(0.6, 1.2)) };
    if (random.chance(this.settings['flip-share'])) {
      return {
        original,
        kind: 'flipped' as const,
        turn: 0,
        second: view({ mirrored: !pose.mirrored, angle: -pose.angle }),
      };
    }
    const turn = random.between(Math.PI / 4, (3 * Math.PI) / 4);
    return { original, kind: 'rotated' as const, turn, second: view({}, 1, turn) };
  }

  /** Those that hold another object's click near their middle are left out. */
  private negativesFor({ patch, fromImage, angle }: ChipView): { box: Box; kept: boolean }[] {
    const others = patch.subject.neighbours(2 * patch.length).map((neighbour) => transformPoint(fromImage, neighbour));
    const turned = chain(translation(-CENTRE, -CENTRE), rotation(angle), translation(CENTRE, CENTRE));
    return Array.from({ length: NEGATIVES }, () => {
      const box = transformBox(turned, this.nextNegative());
      return { box, kept: !others.some((other) => boxContains({ ...box, w: box.w / 2, h: box.h / 2 }, other)) };
    });
  }

  /** A box whose IoU with every coarse proposal is below 0.3. All chips have the same bag, so a stock of them serves. */
  private nextNegative(): Box {
    const { random, negatives } = this;
    while (negatives.length < 1024) {
      const box = {
        ...random.pick(COARSE_SIZES),
        cx: random.between(8, CHIP - 8),
        cy: random.between(8, CHIP - 8),
        angle: 0,
      };
      if (COARSE_SIZES.every((size) => iou(box, { ...size, cx: CENTRE, cy: CENTRE, angle: 0 }) < 0.3))
        negatives.push(box);
    }
    return random.pick(negatives);
  }
}
