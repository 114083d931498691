/** The patches that the detector trains on: a fixed number, of labelled and of unlabelled ground, renewed as it goes. */
import { PatchPool } from '../../compute/patch-pool';
import { squareAround } from '../../geometry/rect';
import type { Imagery } from '../../imagery/imagery';
import type { Random } from '../random';
import { type Patch, readPatch } from '../sampling/patch';
import { Scrapbook, type Sheet } from './pasting';
import { markLevel } from './scales';
import type { Site } from './sites';
import type { TrainingSet } from './training-set';

export const PATCH_SIDE = 192;
const LABELLED_SLOTS = 256;
const UNLABELLED_SLOTS = 128;

export interface GroundPatch extends Patch, Sheet {
  /** Patch pixels per image pixel. */
  scale: number;
}

export class GroundPool extends PatchPool {
  readonly labelled: GroundPatch[] = [];
  readonly scrapbook: Scrapbook;
  private labelledWritten = 0;
  private unlabelledWritten = 0;

  constructor(
    private readonly imagery: Imagery,
    private readonly set: TrainingSet,
    withUnlabelled: boolean,
    private readonly pastedShare: number,
    private readonly random: Random,
  ) {
    super(LABELLED_SLOTS + (withUnlabelled ? UNLABELLED_SLOTS : 0), PATCH_SIDE);
    this.scrapbook = new Scrapbook(set.scales.length, random);
  }

  /** Replaces the oldest labelled patches. */
  async addLabelled(sites: Site[]): Promise<void> {
    for (const site of sites) {
      const slot = this.labelledWritten++ % LABELLED_SLOTS;
      this.labelled[slot] = await this.load(slot, site);
    }
  }

  /** Replaces the oldest unlabelled patches, which are the teacher's to keep. */
  async addUnlabelled(sites: Site[]): Promise<GroundPatch[]> {
    const patches = [];
    for (const site of sites)
      patches.push(await this.load(LABELLED_SLOTS + (this.unlabelledWritten++ % UNLABELLED_SLOTS), site));
    return patches;
  }

  private async load(slot: number, site: Site): Promise<GroundPatch> {
    const { source, centre, level } = site;
    const scale = this.set.scales[level] * source.groundFactor;
    const { image, hidden } = source;
    const { pixels, ...patch } = await readPatch(this.imagery, { image, centre, scale, hidden }, PATCH_SIDE);
    const labels = source.labelsIn(squareAround(centre, PATCH_SIDE / scale));
    const sheet = { ...site, pixels, fromImage: patch.fromImage, labels };
    if (this.pastedShare) this.scrapbook.cutFrom(sheet);
    if (this.random.chance(this.pastedShare)) this.scrapbook.pasteOnto(sheet);
    markLevel(pixels, level, this.set.scales.length);
    this.write(slot, pixels.data);
    return { ...patch, ...sheet, slot, scale };
  }
}
