/** Detection on ground of any size, in tiles, at each working scale. */
import { least } from 'd3-array';
import { CROP_NUMBERS, PatchPool } from '../../compute/patch-pool';
import { compileStep, type Step } from '../../compute/step';
import { type Affine, chain, scaling, transformBox, translation } from '../../geometry/affine';
import { centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { intersectRects, type Rect, rectContains, wholeRect } from '../../geometry/rect';
import { tilesOver } from '../../geometry/tiles';
import type { Pixels } from '../../host/host';
import type { Imagery } from '../../imagery/imagery';
import type { ImageRecord } from '../../project/records';
import { forwardFlop, type Network } from '../network/description';
import type { Weights } from '../network/weights';
import type { Detection } from '../results';
import { packCrops, type Patch, placeOfData, readPatch } from '../sampling/patch';
import { cellRows, detectionsIn, distinct } from './cells';
import { FAR, type Look, NEAR, TO_FAR, unmirrored } from './looks';
import { INPUT_LEVELS, STRIDE } from './network';
import { answersFor, markLevel } from './scales';
import { GRID, MARGIN, TILE_SIDES } from './tiling';
import { groundFactor } from './training-set';
import { candidatesIn, voted } from './voting';

export interface Detector {
  network: Network;
  weights: Weights;
  classNames: string[];
  scales: number[];
  metresPerPixel?: number;
}

export class Finder {
  private readonly runners = new Map<number, { pool: PatchPool; steps: Step<'crops', 'rows'>[] }>();

  constructor(
    private readonly imagery: Imagery,
    private readonly detector: Detector,
  ) {}

  /** What is centred in `area`, best first. Areas that meet share no object. `hidden` ground is not looked at. */
  async find(image: ImageRecord, area: Rect, hidden: readonly Rect[] = []): Promise<Detection[]> {
    let found: Detection[] = [];
    for (const { level, scale, region, side, tiles } of this.plan(image, area)) {
      for (const tile of tiles) {
        const toImage = chain(translation(tile.x, tile.y), scaling(1 / scale));
        const centre = { x: (tile.x + side / 2) / scale, y: (tile.y + side / 2) / scale };
        const { pixels, ...patch } = await readPatch(this.imagery, { image, centre, scale, hidden }, side);
        if (!hasData(pixels)) continue;

        markLevel(pixels, level, this.detector.scales.length);
        const rows = await this.rowsOf({ ...patch, slot: 0 }, pixels);
        const core = coreOf(tile, region);
        const here = detectionsIn(rows, side / STRIDE, this.detector.classNames).filter(
          ({ box }) =>
            answersFor(level, this.detector.scales.length, box) &&
            rectContains(core, centreOf(box)) &&
            placeOfData(pixels, centreOf(box)) !== undefined,
        );
        found = found.concat(here.map((detection) => ({ ...detection, box: transformBox(toImage, detection.box) })));
      }
    }
    const owns = ({ x, y }: Point) => x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
    return distinct(found)
      .filter(({ box }) => owns(centreOf(box)))
      .sort((a, b) => b.score - a.score);
  }

  /** At most: with two looks at every tile. */
  flopFor(image: ImageRecord, area: Rect): number {
    const pixels = this.plan(image, area).reduce((sum, { side, tiles }) => sum + tiles.length * side ** 2, 0);
    return (1 + FAR ** 2) * pixels * forwardFlop(this.detector.network);
  }

  dispose(): void {
    for (const { pool, steps } of this.runners.values()) for (const held of [...steps, pool]) held.dispose();
  }

  /** For each level, the area with its surroundings and the cheapest tiles that cover that, in network pixels. */
  private plan(image: ImageRecord, area: Rect) {
    const factor = groundFactor(image, this.detector.metresPerPixel);
    return this.detector.scales.map((working, level) => {
      const scale = NEAR * working * factor;
      const reach = (1.5 * MARGIN) / scale;
      const around = {
        x: area.x - reach,
        y: area.y - reach,
        width: area.width + 2 * reach,
        height: area.height + 2 * reach,
      };
      const region = onGrid(intersectRects(around, wholeRect(image)) ?? area, scale);
      const choices = TILE_SIDES.map((side) => ({ side, tiles: tilesOver(region, side, 2 * MARGIN) }));
      return { level, scale, region, ...(least(choices, ({ side, tiles }) => tiles.length * side ** 2) ?? choices[0]) };
    });
  }

  /** The cells' rows after the vote. Most tiles of a scene are empty, and are spared the far look. */
  private async rowsOf(patch: Patch, pixels: Pixels): Promise<Float32Array> {
    const { pool, steps } = this.runner(pixels.width);
    pool.write(patch.slot, pixels.data);
    const look = async (step: Step<'crops', 'rows'>, fromImage: Affine, zoom: number): Promise<Look> => {
      const { rows } = await step.run({ crops: packCrops([{ patch, fromImage, colours: INPUT_LEVELS }]) }, ['rows']);
      return { rows, columns: (zoom * pixels.width) / STRIDE };
    };
    const near = await look(steps[0], patch.fromImage, 1);
    if (!candidatesIn(near).length) return near.rows;
    return voted(near, unmirrored(await look(steps[1], chain(patch.fromImage, TO_FAR), FAR)));
  }

  private runner(side: number) {
    let runner = this.runners.get(side);
    if (!runner) {
      const { network, weights } = this.detector;
      const pool = new PatchPool(1, side);
      const steps = [side, FAR * side].map((size) =>
        compileStep({ crops: [1, CROP_NUMBERS] }, ({ crops }) => ({
          rows: cellRows(network, weights, pool.cut(crops, size), 'use'),
        })),
      );
      this.runners.set(side, (runner = { pool, steps }));
    }
    return runner;
  }
}

function onGrid({ x, y, width, height }: Rect, scale: number): Rect {
  const [left, top] = [x, y].map((edge) => GRID * Math.floor((edge * scale) / GRID));
  const [right, bottom] = [x + width, y + height].map((edge) => GRID * Math.ceil((edge * scale) / GRID));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The part of a tile that it answers for, in its own pixels. Neighbours overlap by a cell, and NMS settles that. */
function coreOf(tile: Rect, region: Rect): Rect {
  const inset = (atEdge: boolean) => (atEdge ? 0 : MARGIN - STRIDE / 2);
  const [x, y] = [inset(tile.x === region.x), inset(tile.y === region.y)];
  const right = inset(tile.x + tile.width === region.x + region.width);
  const bottom = inset(tile.y + tile.height === region.y + region.height);
  return { x, y, width: tile.width - x - right, height: tile.height - y - bottom };
}

function hasData({ data }: Pixels): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at]) return true;
  return false;
}
