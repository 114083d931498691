/** Where patches are read. Most ground is empty, so most sites are objects: the user's, or those that the teacher saw. */
import { range } from 'd3-array';
import { centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type Rect, wholeRect } from '../../geometry/rect';
import { balanced } from '../labelling/lessons';
import type { Random } from '../random';
import { CROP } from './network';
import { levelFor, sizeOf } from './scales';
import type { Label, TrainingImage, TrainingSet } from './training-set';

/** Sites come a few to an image, since decoding the image is the larger cost. */
export const SITES_PER_VISIT = 4;

/** This share of objects is shown at any level, where their parts or their crowd could pass for another class. */
const STRAY_SHARE = 0.2;

/** Of each class, only the latest are remembered. */
const MOST_SIGHTINGS = 512;

export interface Site {
  source: TrainingImage;
  centre: Point;
  level: number;
}

export class Sites {
  private readonly drawLabel: () => Label & { source: TrainingImage };
  private readonly drawFinished: () => { source: TrainingImage; rect: Rect };
  private readonly drawUnlabelled: () => TrainingImage;
  private readonly weightOf: (label: Label) => number;
  private readonly sightings: Site[][];

  constructor(
    private readonly set: TrainingSet,
    private readonly random: Random,
  ) {
    const labels = set.images.flatMap((source) => taught(source).map((label) => ({ ...label, source })));
    const finished = set.images.flatMap((source) => source.finished.map(({ rect }) => ({ source, rect })));
    this.weightOf = balanced<Label>(labels, () => 1);
    this.drawLabel = random.weighted(labels, this.weightOf);
    this.drawFinished = random.weighted(finished, ({ rect }) => rect.width * rect.height);
    this.drawUnlabelled = random.weighted(
      set.images.filter((source) => source.unlabelled),
      ({ image }) => image.width * image.height,
    );
    this.sightings = set.classNames.map(() => []);
  }

  /** Some objects of one image, and any finished ground. */
  labelled(): Site[] {
    const { source, ...first } = this.drawLabel();
    const drawHere = this.random.weighted(taught(source), this.weightOf);
    const boxes = new Set([first.box, ...range(SITES_PER_VISIT - 1).map(() => drawHere().box)]);
    const sites = [...boxes].map((box) => {
      const size = sizeOf(box) * source.groundFactor * this.random.factor(0.15);
      const level = this.random.chance(STRAY_SHARE) ? this.anyLevel() : levelFor(size, this.set.scales);
      return { source, centre: centreOf(box), level };
    });
    const ground = this.drawFinished();
    return [...sites, this.anywhereIn(ground.source, ground.rect)];
  }

  /** Anywhere in one unfinished image. */
  unexplored(): Site[] {
    const source = this.drawUnlabelled();
    return range(SITES_PER_VISIT).map(() => this.anywhereIn(source, wholeRect(source.image)));
  }

  /** Where the teacher saw something before, with classes balanced. Undefined until it has. */
  sighted(): Site[] | undefined {
    const seen = this.sightings.filter(({ length }) => length);
    if (!seen.length) return undefined;
    const drawClass = this.random.weighted(seen, ({ length }) => Math.sqrt(length));
    return range(SITES_PER_VISIT).map(() => this.random.pick(drawClass()));
  }

  remember(classIndex: number, site: Site): void {
    if (this.sightings[classIndex].push(site) > MOST_SIGHTINGS) this.sightings[classIndex].shift();
  }

  /** A finer level has more ground to go wrong on, but not all of the draws should go to it. */
  private anyLevel(): number {
    const { scales } = this.set;
    return this.random.weighted(range(scales.length), (level) => scales[level])();
  }

  private anywhereIn(source: TrainingImage, rect: Rect): Site {
    const { random, set } = this;
    const level = this.anyLevel();
    const margin = CROP / 2 / (set.scales[level] * source.groundFactor);
    const within = (start: number, length: number) =>
      start + length / 2 + random.between(-1, 1) * Math.max(0, length / 2 - margin);
    return { source, centre: { x: within(rect.x, rect.width), y: within(rect.y, rect.height) }, level };
  }
}

const taught = (source: TrainingImage) => source.labels.filter(({ role }) => role !== 'difficult');
