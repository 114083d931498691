/**
 * Copy-paste (Ghiasi et al., 2021). A few labelled objects, always on the same ground and among the same neighbours,
 * are soon known by those. So they are also shown elsewhere, alone or in rows, and in other proportions. Pieces of
 * empty ground are pasted likewise, so that a seam is no sign of an object. Boxes here are in a patch's pixels.
 */
import { greatest, range } from 'd3-array';
import { type Affine, invert, transformBox, transformPoint } from '../../geometry/affine';
import {
  type Box,
  boxContains,
  boxFromRect,
  centreOf,
  cornersOf,
  fromBoxFrame,
  longSideFirst,
} from '../../geometry/box';
import { sharedArea } from '../../geometry/overlap';
import { squareAround } from '../../geometry/rect';
import type { Pixels } from '../../host/host';
import type { Random } from '../random';
import { placeOfData } from '../sampling/patch';
import { blend, type Piece } from './blending';
import { answersFor, WORKING_SIZE } from './scales';
import type { Site } from './sites';
import { isAllKnown, type Label } from './training-set';

/** A patch, as it is in memory. Its labels are in image pixels. */
export interface Sheet extends Site {
  pixels: Pixels;
  fromImage: Affine;
  labels: Label[];
}

/** The box has its long side first. Empty ground has no label. */
interface Scrap extends Piece {
  level: number;
  label?: Label;
}

/** Only the latest are kept. */
const MOST_SCRAPS = 256;
const MOST_FOUND = 384;

/** The logarithms of a copy's size and of its proportions stray at most this far. */
const ZOOM = 0.25;
const STRETCH = 0.15;

const ROWS = 2;
const LONGEST_ROW = 4;

/** How often a row is of the teacher's objects, starts beside one of its class, grows, and comes with empty ground. */
const CHANCE = { found: 0.5, beside: 0.5, longer: 0.4, decoy: 0.5 };

/** Other rows start within this share of the patch's side from its centre, where crops will see them. */
const SPREAD = 0.24;

export class Scrapbook {
  private readonly scraps: Scrap[] = [];
  /** By class. The commonest makes room. */
  private readonly found: Scrap[][] = [];
  private foundCount = 0;

  constructor(
    private readonly levels: number,
    private readonly random: Random,
  ) {}

  /** Keeps the object at the sheet's centre, and a piece of empty ground of its size. */
  cutFrom(sheet: Sheet): void {
    const { level, centre, labels, source, fromImage } = sheet;
    const label = labels.find(({ role, box }) => role === 'object' && box.cx === centre.x && box.cy === centre.y);
    if (!label) return;
    const box = longSideFirst(transformBox(fromImage, label.box));
    if (!answersFor(level, this.levels, box)) return;

    const pixels = { width: sheet.pixels.width, height: sheet.pixels.height, data: sheet.pixels.data.slice() };
    // Whatever else a scrap held would be taught as background where it lands.
    const isKnown = (part: Box) =>
      isWhole(pixels, part) &&
      cornersOf(transformBox(invert(fromImage), part)).every((corner) => isAllKnown(source, corner));
    const holds = (other: Label) =>
      other !== label && other.role !== 'rejected' && boxContains(label.box, centreOf(other.box));
    if (isKnown(box) && !labels.some(holds)) this.scraps.push({ pixels, box, level, label });
    const ground = this.anywhereOn(sheet, box);
    if (isKnown(ground) && isFree(ground, boxesOn(sheet))) this.scraps.push({ pixels, box: ground, level });
    this.scraps.splice(0, Math.max(0, this.scraps.length - MOST_SCRAPS));
  }

  /** Keeps an object that the teacher is sure of. Cut out along its box, a copy fits that box, right or not. */
  cutFound({ pixels, fromImage, level }: Sheet, label: Label): void {
    const box = longSideFirst(transformBox(fromImage, label.box));
    if (!answersFor(level, this.levels, box) || !isWhole(pixels, box)) return;
    const ofClass = (this.found[label.classIndex] ??= []);
    ofClass.push({ pixels, box, level, label });
    if (this.foundCount++ >= MOST_FOUND) greatest(this.found, (scraps) => scraps?.length)?.shift();
  }

  /** Changes the sheet's pixels, and adds to its labels. Nothing that is marked there is covered. */
  pasteOnto(sheet: Sheet): void {
    const { random } = this;
    const usable = this.scraps.filter(({ level }) => level === sheet.level);
    const [objects, decoys] = [usable.filter(({ label }) => label), usable.filter(({ label }) => !label)];
    for (let row = 0; objects.length && row < ROWS; row++) {
      const { classIndex } = random.pick(objects).label as Label;
      const found = this.found[classIndex]?.filter(({ level }) => level === sheet.level) ?? [];
      const own = objects.filter(({ label }) => label?.classIndex === classIndex);
      const alike = found.length && random.chance(CHANCE.found) ? found : own;
      const present = sheet.labels.filter((label) => label.classIndex === classIndex && label.role === 'object');
      const first = random.chance(CHANCE.beside) ? random.pick(present)?.box : undefined;
      this.pasteRow(sheet, alike, first && longSideFirst(transformBox(sheet.fromImage, first)));
      if (!decoys.length || !random.chance(CHANCE.decoy)) continue;
      const decoy = random.pick(decoys);
      paste(sheet, decoy, this.anywhereOn(sheet, decoy.box));
    }
  }

  private pasteRow(sheet: Sheet, scraps: Scrap[], last?: Box): void {
    const { random } = this;
    const side = random.pick([-1, 1]);
    for (let count = 0; count < LONGEST_ROW && (!count || random.chance(CHANCE.longer)); count++) {
      const scrap = random.pick(scraps);
      const [zoom, stretch] = [ZOOM, STRETCH].map((most) => Math.exp(random.between(-most, most)));
      const shape = { w: scrap.box.w * zoom * stretch, h: (scrap.box.h * zoom) / stretch };
      last = last ? this.beside(last, side, shape) : this.anywhereOn(sheet, shape);
      if (!paste(sheet, scrap, last)) return;
    }
  }

  private anywhereOn({ pixels }: Sheet, { w, h }: Shape): Box {
    const [cx, cy] = range(2).map(() => pixels.width * (0.5 + this.random.between(-SPREAD, SPREAD)));
    return { cx, cy, w, h, angle: this.random.between(0, 2 * Math.PI) };
  }

  /** Mostly close, as ships are moored and cars parked. */
  private beside(other: Box, side: number, { w, h }: Shape): Box {
    const gap = 0.5 + (this.random.next() ** 2 * h) / 2;
    const { x, y } = fromBoxFrame(other, { x: this.random.between(-w, w) / 4, y: side * ((other.h + h) / 2 + gap) });
    return { cx: x, cy: y, w, h, angle: other.angle + this.random.pick([0, Math.PI]) };
  }
}

type Shape = Pick<Box, 'w' | 'h'>;

/** What must stay in view. Unfinished ground was often read for an object at its centre, which has no label. */
function boxesOn({ labels, fromImage, source, centre }: Sheet): Box[] {
  const boxes = labels.map(({ box }) => transformBox(fromImage, box));
  const middle = boxFromRect(squareAround(transformPoint(fromImage, centre), WORKING_SIZE));
  return isAllKnown(source, centre) ? boxes : [...boxes, middle];
}

const isWhole = (pixels: Pixels, box: Box) => cornersOf(box).every((at) => placeOfData(pixels, at) !== undefined);

const isFree = (box: Box, taken: Box[]) => !taken.some((other) => sharedArea(other, box));

/** False where there is no room. */
function paste(sheet: Sheet, scrap: Scrap, box: Box): boolean {
  const taken = boxesOn(sheet);
  if (placeOfData(sheet.pixels, centreOf(box)) === undefined || !isFree(box, taken)) return false;
  blend(scrap, { pixels: sheet.pixels, box }, taken);
  if (scrap.label) sheet.labels.push({ ...scrap.label, box: transformBox(invert(sheet.fromImage), box) });
  return true;
}
