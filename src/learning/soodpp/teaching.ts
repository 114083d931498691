/** The teacher's half of a step. It runs a batch ahead, so its NMS and SIDS never hold the student up. */
import { range } from 'd3-array';
import { invert, transformPoint } from '../../geometry/affine';
import { centreOf } from '../../geometry/box';
import { distance } from '../../geometry/point';
import type { Random } from '../random';
import { packCrops } from '../sampling/patch';
import { type GroundPatch, type GroundPool, PATCH_SIDE } from './ground-pool';
import { placeOf } from './mosaic';
import { CLASSES } from './network';
import { MOST_CELLS, sampleCells, type Sampling } from './sids';
import { type DetectorPair, teacherStep, UNLABELLED_CROPS } from './steps';
import { type GroundCrop, strongView, weakView } from './views';

export interface Teaching extends Sampling {
  strongViews: GroundCrop[];
  inputs: Record<'cells' | 'sampled' | 'positions' | 'teacherRows' | 'noise', Float32Array>;
  /** What the teacher saw, if it was watched. */
  picture?: Float32Array;
}

interface Look {
  views: GroundCrop[];
  outputs: Promise<{ rows: Float32Array; picture?: Float32Array }>;
}

export class Teacher {
  private readonly step: ReturnType<typeof teacherStep>;
  private ahead?: Look;

  constructor(
    private readonly pair: DetectorPair,
    private readonly pool: GroundPool,
    private readonly classNames: string[],
    private readonly random: Random,
  ) {
    this.step = teacherStep(pair);
  }

  /** The patches that the teacher has seen and the student has yet to. */
  get busy(): GroundPatch[] {
    return this.ahead?.views.map(({ patch }) => patch) ?? [];
  }

  async next(watched: boolean): Promise<Teaching> {
    const { views, outputs } = this.ahead ?? this.look(watched);
    const { rows, picture } = await outputs;
    const sampling = sampleCells(rows, this.classNames, this.pair.settings, this.random);
    views.forEach(({ patch, fromImage }, crop) => {
      patch.sightings = sampling.pseudoLabels[crop]
        .map(({ box }) => transformPoint(invert(fromImage), centreOf(box)))
        // A crop round anything farther out would leave the patch.
        .filter((point) => distance(point, patch.centre) * patch.scale < PATCH_SIDE / 4);
    });
    this.ahead = this.look(watched);
    const strongViews = views.map((view) => strongView(view, this.random));
    return { ...sampling, strongViews, inputs: this.inputsFor(sampling, rows), picture };
  }

  prepare(): Promise<void> {
    return this.step.prepare();
  }

  dispose(): void {
    this.step.dispose();
  }

  /** Most ground is empty, so crops go mostly to where the teacher has seen objects, and to where it has not looked. */
  private look(watched: boolean): Look {
    const { random } = this;
    const draw = random.weighted(this.pool.unlabelled, ({ sightings }) =>
      sightings ? 0.1 + Math.sqrt(sightings.length) : 1,
    );
    const views = range(UNLABELLED_CROPS)
      .map(draw)
      .map((patch) => weakView(patch, patch.sightings?.length ? random.pick(patch.sightings) : patch.centre, random));
    const outputs = this.step.run({ crops: packCrops(views) }, watched ? ['rows', 'picture'] : ['rows']);
    // The run may end before anyone waits for this.
    outputs.catch(() => {});
    return { views, outputs };
  }

  private inputsFor({ cells }: Sampling, rows: Float32Array): Teaching['inputs'] {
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
      inputs.cells[i] = cell;
      inputs.positions.set([x, y], 2 * i);
      inputs.teacherRows.set(rows.subarray(cell * width, (cell + 1) * width), i * width);
    });
    return inputs;
  }
}
