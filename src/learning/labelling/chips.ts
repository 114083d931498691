/** A labeller sees each object in a patch of its own, scaled so that all objects are about equally long. */
import { PatchPool } from '../../compute/patch-pool';
import { transformPoint } from '../../geometry/affine';
import { lengthOf } from '../../geometry/box';
import { distance } from '../../geometry/point';
import type { Pixels } from '../../host/host';
import type { Imagery } from '../../imagery/imagery';
import type { Random } from '../random';
import { type Colouring, levels, recolour, tint } from '../sampling/colour';
import { type Patch, readPatch } from '../sampling/patch';
import type { Subject } from './subjects';

export interface Chip extends Patch {
  subject: Subject;
  /** The object's supposed length in image pixels. */
  length: number;
}

/** A patch's side, and the object's length in it, in pixels. The rest is room for turning and for being wrong. */
const PATCH_SIDE = 144;
const OBJECT_LENGTH = 48;
const MARK_RADIUS = 4;

/** How many objects a labeller learns from at a time, and how many it boxes at once. The pool then takes 90 MB. */
export const LESSON_SLOTS = 1024;
export const ANSWER_SLOTS = 16;

export class ChipPool extends PatchPool {
  /** With `marksNeighbours`, the fourth channel shows the other objects' clicks as dots. */
  constructor(
    private readonly imagery: Imagery,
    lessons: number,
    private readonly marksNeighbours: boolean,
  ) {
    super(ANSWER_SLOTS + lessons, PATCH_SIDE);
  }

  /** At most `ANSWER_SLOTS` objects that are being boxed or watched. Their chips last until the next call. */
  loadAsked(subjects: readonly Subject[]): Promise<Chip[]> {
    return Promise.all(subjects.map((subject, slot) => this.load(slot, subject)));
  }

  loadLesson(index: number, subject: Subject): Promise<Chip> {
    return this.load(ANSWER_SLOTS + index, subject);
  }

  private async load(slot: number, subject: Subject): Promise<Chip> {
    const { image, click, hidden, seed } = subject;
    const length = lengthOf(seed.box);
    const site = { image, centre: click, scale: OBJECT_LENGTH / length, hidden };
    const { pixels, ...patch } = await readPatch(this.imagery, site, PATCH_SIDE);
    const chip = { ...patch, slot, subject, length };
    if (this.marksNeighbours) markNeighbours(pixels, chip);
    this.write(slot, pixels.data);
    return chip;
  }
}

function markNeighbours({ data }: Pixels, { subject, fromImage, length }: Chip): void {
  for (let at = 3; at < data.length; at += 4) data[at] = 0;
  for (const neighbour of subject.neighbours((length * PATCH_SIDE) / OBJECT_LENGTH)) {
    if (distance(neighbour, subject.click) === 0) continue;
    const { x, y } = transformPoint(fromImage, neighbour);
    for (let row = Math.max(0, Math.floor(y - MARK_RADIUS)); row < Math.min(PATCH_SIDE, y + MARK_RADIUS); row++) {
      for (let col = Math.max(0, Math.floor(x - MARK_RADIUS)); col < Math.min(PATCH_SIDE, x + MARK_RADIUS); col++) {
        const at = 4 * (row * PATCH_SIDE + col) + 3;
        data[at] = Math.max(data[at], 255 * (MARK_RADIUS - Math.hypot(col + 0.5 - x, row + 0.5 - y)));
      }
    }
  }
}

/** The chip's class, one-hot. */
export const classOf = ({ subject }: Chip, classNames: readonly string[]): number[] =>
  classNames.map((name) => Number(name === subject.className));

/** To the chip's own mean and spread, so that lighting and sensor matter little. */
export const normalised = ({ mean, spread }: Chip): Colouring => levels(1 / (spread + 0.02), mean);

/** Random gain, hue and inversion, so that shapes are learnt and not colours. */
export function disguised(chip: Chip, random: Random): Colouring {
  const gain = random.factor(0.2) * (random.chance(0.25) ? -1 : 1);
  const hue = random.chance(0.5) ? random.between(0, 2 * Math.PI) : 0;
  return recolour(normalised(chip), tint(random.factor(0.3), hue), levels(gain, [0, 0, 0], 0.2 * random.normal()));
}
