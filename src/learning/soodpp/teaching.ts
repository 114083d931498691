/**
 * The teacher's half of a step. It looks at whole patches, a visit ahead, so its NMS never holds the student up. The
 * student then gets several crops from each patch.
 */
import { range } from 'd3-array';
import { transformBox } from '../../geometry/affine';
import { boxContains, centreOf } from '../../geometry/box';
import type { Random } from '../random';
import { packCrops } from '../sampling/patch';
import { Alignment } from './alignment';
import type { GroundPool } from './ground-pool';
import { placeOf } from './mosaic';
import { CLASSES, CROP_CELLS } from './network';
import { type Opinion, opinionOf } from './opinion';
import { MOST_CELLS, sampleCells, type Sampling } from './sids';
import type { Sites } from './sites';
import { type DetectorPair, teacherStep, UNLABELLED_CROPS } from './steps';
import { cellsOf, type Lesson } from './targets';
import { type GroundCrop, inPoseOf, strongView, weakView } from './views';

/** The place of a detection with this score is worth coming back to. */
const SIGHTING_SCORE = 0.2;

/** How often a patch with nothing in it is drawn, against one with one object. */
const EMPTY_WEIGHT = 0.15;

/** How much the shape of the teacher's box counts where its object is pasted. The user's counts 1. */
const FOUND_WEIGHT = 0.5;

export interface Teaching extends Sampling {
  lessons: Lesson[];
  inputs: Record<'cells' | 'sampled' | 'positions' | 'teacherRows' | 'noise', Float32Array>;
}

export class Teacher {
  private readonly step: ReturnType<typeof teacherStep>;
  /** By slot. */
  private readonly opinions = new Map<number, Opinion>();
  private ahead?: { views: GroundCrop[]; exploring: boolean; outputs: Promise<{ rows: Float32Array }> };

  constructor(
    private readonly pair: DetectorPair,
    private readonly pool: GroundPool,
    private readonly sites: Sites,
    private readonly classNames: string[],
    private readonly random: Random,
  ) {
    this.step = teacherStep(pair);
  }

  get patchesSeen(): number {
    return this.opinions.size;
  }

  /** Takes in the last look, and starts the next: at new ground and at earlier sightings in turn. */
  async look(): Promise<void> {
    const last = this.ahead;
    if (last) {
      const { rows } = await last.outputs;
      const length = rows.length / last.views.length;
      last.views.forEach((view, i) => {
        const opinion = opinionOf(view, rows.subarray(i * length, (i + 1) * length), this.classNames);
        this.opinions.set(view.patch.slot, opinion);
        this.cutOutSure(opinion);
        if (last.exploring) this.remember(opinion);
      });
    }
    const sighted = last?.exploring ? this.sites.sighted() : undefined;
    const patches = await this.pool.addUnlabelled(sighted ?? this.sites.unexplored());
    for (const { slot } of patches) this.opinions.delete(slot);
    const views = patches.map((patch) => weakView(patch, this.random));
    const outputs = this.step.run({ crops: packCrops(views) }, ['rows']);
    // The run may end before anyone waits for this.
    outputs.catch(() => {});
    this.ahead = { views, exploring: !sighted, outputs };
  }

  /** The unlabelled crops of a step, mostly from where the teacher saw something. */
  next(lambda: number): Teaching {
    const { random } = this;
    const { settings } = this.pair;
    const draw = random.weighted([...this.opinions.values()], ({ foci }) => EMPTY_WEIGHT + Math.sqrt(foci.length));
    const pupils = range(UNLABELLED_CROPS).map(() => {
      const opinion = draw();
      const { view, found, foci } = opinion;
      const focus = random.pick(foci) ?? view.patch.centre;
      const strong = strongView(view.patch, focus, random);
      const crop = settings.poses ? strong : inPoseOf(view, strong, focus);
      const pseudoLabels = found
        .filter(({ score }) => score > settings['pseudo-score'])
        .map((detection) => ({ ...detection, box: transformBox(crop.fromImage, detection.box) }))
        .filter(({ box }) => cellsOf(box).length);
      return { crop, pseudoLabels, alignment: new Alignment(opinion, crop) };
    });
    const sampling = sampleCells(pupils, settings, random);
    const weight = lambda * settings['all-cells'];
    return {
      ...sampling,
      lessons: pupils.map(({ crop, alignment }) => ({ crop, teacher: { alignment, weight } })),
      inputs: this.inputsFor(sampling, pupils),
    };
  }

  prepare(): Promise<void> {
    return this.step.prepare();
  }

  dispose(): void {
    this.step.dispose();
  }

  private remember({ view, found }: Opinion): void {
    const { source, level } = view.patch;
    for (const { className, box } of found.filter(({ score }) => score > SIGHTING_SCORE))
      this.sites.remember(this.classNames.indexOf(className), { source, level, centre: centreOf(box) });
  }

  private cutOutSure({ view, found }: Opinion): void {
    const { settings } = this.pair;
    const objects = [
      ...found.filter(({ score }) => score > settings['pseudo-score']),
      ...view.patch.labels.filter(({ role }) => role !== 'rejected'),
    ];
    for (const { className, box } of found.filter(({ score }) => score > settings['sure-score'])) {
      // The ships in a harbour would be taught as background where it lands.
      if (objects.some((other) => other.className !== className && boxContains(box, centreOf(other.box)))) continue;
      const classIndex = this.classNames.indexOf(className);
      this.pool.scrapbook.cutFound(view.patch, { role: 'object', className, classIndex, box, weight: FOUND_WEIGHT });
    }
  }

  private inputsFor({ cells }: Sampling, crops: { alignment: Alignment }[]): Teaching['inputs'] {
    const width = CLASSES + this.classNames.length;
    const inputs = {
      cells: new Float32Array(MOST_CELLS),
      sampled: new Float32Array(MOST_CELLS).fill(1, 0, cells.length),
      positions: new Float32Array(2 * MOST_CELLS),
      teacherRows: new Float32Array(width * MOST_CELLS),
      noise: Float32Array.from({ length: 2 * MOST_CELLS }, this.random.normal),
    };
    cells.forEach(({ cell }, i) => {
      const { x, y } = placeOf(cell);
      const { alignment } = crops[Math.floor(cell / CROP_CELLS ** 2)];
      inputs.cells[i] = cell;
      inputs.positions.set([x, y], 2 * i);
      inputs.teacherRows.set(alignment.turnedRowAt(cell % CROP_CELLS ** 2), i * width);
    });
    return inputs;
  }
}
