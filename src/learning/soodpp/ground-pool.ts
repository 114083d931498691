/** The patches that the detector trains on: a fixed number, of labelled and of unlabelled ground, renewed as it goes. */
import { least, range } from 'd3-array';
import { PatchPool } from '../../compute/patch-pool';
import { centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type Rect, squareAround, wholeRect } from '../../geometry/rect';
import type { Imagery } from '../../imagery/imagery';
import { balanced } from '../labelling/lessons';
import type { Random } from '../random';
import { type Patch, readPatch } from '../sampling/patch';
import { levelFor, markLevel, sizeOf } from './scales';
import type { Label, TrainingImage, TrainingSet } from './training-set';

export const PATCH_SIDE = 240;
const LABELLED_SLOTS = 256;
const UNLABELLED_SLOTS = 128;

/** Patches are read a few to an image, since decoding the image is the larger cost. */
const OBJECTS_PER_VISIT = 4;
const UNLABELLED_PER_VISIT = 4;

/** This share of objects is shown at any level, where their parts or their crowd could pass for another class. */
const STRAY_SHARE = 0.2;

interface Site {
  source: TrainingImage;
  centre: Point;
  level: number;
}

export interface GroundPatch extends Patch, Site {
  /** Patch pixels per image pixel. */
  scale: number;
  labels: Label[];
  /** Where the teacher last saw objects, in image pixels. Undefined until it has looked. */
  sightings?: Point[];
}

export class GroundPool extends PatchPool {
  readonly labelled: GroundPatch[] = [];
  readonly unlabelled: GroundPatch[] = [];
  private readonly drawLabel: () => Label & { source: TrainingImage };
  private readonly drawFinished: () => { source: TrainingImage; rect: Rect };
  private readonly drawUnlabelled: () => TrainingImage;
  private readonly weightOf: (label: Label) => number;
  private written = 0;

  constructor(
    private readonly imagery: Imagery,
    private readonly set: TrainingSet,
    private readonly random: Random,
    withUnlabelled: boolean,
  ) {
    super(LABELLED_SLOTS + (withUnlabelled ? UNLABELLED_SLOTS : 0), PATCH_SIDE);
    const labels = set.images.flatMap((source) => taught(source).map((label) => ({ ...label, source })));
    const finished = set.images.flatMap((source) => source.finished.map(({ rect }) => ({ source, rect })));
    this.weightOf = balanced<Label>(labels, () => 1);
    this.drawLabel = random.weighted(labels, this.weightOf);
    this.drawFinished = random.weighted(finished, ({ rect }) => rect.width * rect.height);
    this.drawUnlabelled = random.weighted(
      set.images.filter((source) => source.unlabelled),
      ({ image }) => image.width * image.height,
    );
  }

  /** Replaces the oldest labelled patches: some round objects of one image, and one of any finished ground. */
  async renewLabelled(): Promise<void> {
    const { source, ...first } = this.drawLabel();
    const drawHere = this.random.weighted(taught(source), this.weightOf);
    const labels = new Set([first.box, ...range(OBJECTS_PER_VISIT - 1).map(() => drawHere().box)]);
    const sites = [...labels].map((box) => {
      const size = sizeOf(box) * source.groundFactor * this.random.factor(0.15);
      const level = this.random.chance(STRAY_SHARE) ? this.anyLevel() : levelFor(size, this.set.scales);
      return { source, centre: centreOf(box), level };
    });
    const ground = this.drawFinished();
    for (const site of [...sites, this.anywhereIn(ground.source, ground.rect)]) {
      const slot = this.written++ % LABELLED_SLOTS;
      this.labelled[slot] = await this.load(slot, site);
    }
  }

  /** Replaces patches in which the teacher saw little. Those that are `busy` must stay. */
  async renewUnlabelled(busy: readonly Patch[]): Promise<void> {
    const source = this.drawUnlabelled();
    for (let i = 0; i < UNLABELLED_PER_VISIT; i++) {
      let index = this.unlabelled.length;
      if (index === UNLABELLED_SLOTS) {
        const free = this.unlabelled.filter((patch) => !busy.includes(patch));
        const rivals = range(4).map(() => this.random.pick(free));
        index = (least(rivals, ({ sightings }) => sightings?.length ?? 0.5) as GroundPatch).slot - LABELLED_SLOTS;
      }
      this.unlabelled[index] = await this.load(
        LABELLED_SLOTS + index,
        this.anywhereIn(source, wholeRect(source.image)),
      );
    }
  }

  /** A finer level has more ground to go wrong on, but not all of the draws should go to it. */
  private anyLevel(): number {
    const { scales } = this.set;
    return this.random.weighted(range(scales.length), (level) => scales[level])();
  }

  private anywhereIn(source: TrainingImage, rect: Rect): Site {
    const { random, set } = this;
    const level = this.anyLevel();
    const margin = PATCH_SIDE / 4 / (set.scales[level] * source.groundFactor);
    const within = (start: number, length: number) =>
      start + length / 2 + random.between(-1, 1) * Math.max(0, length / 2 - margin);
    return { source, centre: { x: within(rect.x, rect.width), y: within(rect.y, rect.height) }, level };
  }

  private async load(slot: number, site: Site): Promise<GroundPatch> {
    const { source, centre, level } = site;
    const scale = this.set.scales[level] * source.groundFactor;
    const { image, hidden } = source;
    const { pixels, ...patch } = await readPatch(this.imagery, { image, centre, scale, hidden }, PATCH_SIDE);
    markLevel(pixels, level, this.set.scales.length);
    this.write(slot, pixels.data);
    return { ...patch, ...site, slot, scale, labels: source.labelsIn(squareAround(centre, PATCH_SIDE / scale)) };
  }
}

const taught = (source: TrainingImage) => source.labels.filter(({ role }) => role !== 'difficult');
