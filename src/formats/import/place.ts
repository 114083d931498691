/** Lays a file's sheets on the project's images, and notes what does not fit. */
import { greatest } from 'd3-array';
import { refusalNotice } from '../../geometry/map-faults';
import { InputError } from '../../host/input-error';
import { MAX_CLASS_NAME } from '../../project/classes';
import type { ImageRecord } from '../../project/records';
import { type Frame, type Mark, outlineOf, type Sheet } from '../labels';
import { checkLimit } from '../limits';
import type { Notes } from '../notes';
import { within } from '../syntax/text';
import type { Batch, Entry } from './findings';
import { describeFrame, entryOn, isOnMap, targetFinder, targetsIn } from './frames';

/** Beyond any image in pixels, and any place on Earth in millimetres. */
const LARGEST_COORDINATE = 1e12;

export function checkClassName(name: string): void {
  if (!name.trim()) throw new InputError('a class has no name.');
  if (name.length > MAX_CLASS_NAME) throw new InputError(`a class name is longer than ${MAX_CLASS_NAME} characters.`);
}

export function checkMark({ className, shape, origin }: Mark): void {
  if (shape.kind === 'unusable') return;
  checkClassName(className);
  const sides =
    shape.kind === 'box'
      ? [shape.box.w, shape.box.h]
      : shape.kind === 'upright'
        ? [shape.rect.width, shape.rect.height]
        : [];
  if (sides.some((side) => side < 0))
    throw new InputError(`a box measures ${sides.join(' × ')}, but a side cannot be negative.`);
  const outline = outlineOf(shape);
  if (!outline.length) throw new InputError('a polygon has no corners.');
  checkLimit('corners in a polygon', outline.length);
  if (!outline.every(({ x, y }) => Math.abs(x) + Math.abs(y) < LARGEST_COORDINATE))
    throw new InputError('a coordinate is too large to be real.');
  const share = origin && (origin.status === 'suggested' ? origin.score : origin.doubt);
  if (share && !(share >= 0 && share <= 1))
    throw new InputError(`a score or doubt is ${share}, but must lie from 0 to 1.`);
}

export function checkSize({ size }: Pick<Sheet, 'size'>, { name, width, height }: ImageRecord): void {
  // Some tools write 0 × 0 when they could not read the image.
  if (!size?.width || !size.height || (size.width === width && size.height === height)) return;
  const turned = size.width === height && size.height === width;
  throw new InputError(
    `the labels are for an image of ${size.width} × ${size.height}, but ${name} is ${width} × ${height}. ` +
      (turned
        ? 'They were drawn on it lying on its side: the tool ignored its EXIF orientation.'
        : 'Open the image that they were drawn on.'),
  );
}

interface Landing {
  frame: Frame;
  entries: Map<ImageRecord, Entry[]>;
  missed: { mark: Mark; why: 'no area' | 'outside' }[];
}

async function land(marks: Mark[], frame: Frame, images: readonly ImageRecord[]): Promise<Landing | undefined> {
  const targets = images.length > 1 && !isOnMap(frame) ? [] : await targetsIn(frame, images);
  if (!targets.length) return undefined;
  const targetsOf = targetFinder(targets);
  const landing: Landing = { frame, entries: new Map(), missed: [] };
  for (const mark of marks) {
    const results = targetsOf(mark).map((target) => ({ image: target.image, entry: entryOn(target, frame, mark) }));
    for (const { image, entry } of results) {
      if (typeof entry === 'string') continue;
      if (!landing.entries.get(image)?.push(entry)) landing.entries.set(image, [entry]);
    }
    if (results.every(({ entry }) => typeof entry === 'string')) {
      landing.missed.push({ mark, why: results.some(({ entry }) => entry === 'no area') ? 'no area' : 'outside' });
    }
  }
  return landing;
}

const LEFT_OUT = { 'no area': 'boxes with no area', outside: 'marks that lie outside the images' };

/** `images` is the one that the sheet names, or all of them if it names none. */
export async function placeSheet(
  file: string,
  sheet: Sheet,
  images: readonly ImageRecord[],
  notes: Notes,
): Promise<Batch[]> {
  const where = ({ line }: Mark) => (line ? `${file}, line ${line}` : file);
  const named = sheet.imageNames.length ? images[0] : undefined;
  if (named) within(file, undefined, () => checkSize(sheet, named));
  const marks = sheet.marks.filter((mark) => {
    if (mark.shape.kind === 'unusable')
      notes.leftOut(`shapes that outline no object (${mark.shape.name})`, where(mark));
    return mark.shape.kind !== 'unusable';
  });

  const frames = sheet.frames ?? ['pixels'];
  const landings: Landing[] = [];
  for (const frame of frames) {
    const landing = await land(marks, frame, images);
    if (landing) landings.push(landing);
  }
  // A tie goes to the map, since degrees always pass for pixels, but pixels hardly ever for a place on the image.
  const best = greatest(landings, ({ missed }) => -missed.length);
  if (!best) {
    const [refused] = frames.every(isOnMap) ? images.flatMap(refusalNotice) : [];
    if (refused) throw new InputError(refused, { file });
    throw new InputError(
      frames.every(isOnMap)
        ? `the labels are in ${describeFrame(frames[0])}, but ${named ? `${named.name} has no` : 'no image has a'} georeference that places them.`
        : 'the labels do not say which image they belong to. Give each one an "image", or open that image alone.',
      { file },
    );
  }
  if (landings.length + Number(best.frame !== 'pixels') > 1 && frames.length > 1 && best.entries.size)
    notes.add(`Coordinates read as ${describeFrame(best.frame)}`, file);
  for (const { mark, why } of best.missed) notes.leftOut(LEFT_OUT[why], where(mark));

  // An image is not called empty because its marks could not be used.
  const saysEmpty = !!sheet.ownFile && !sheet.marks.length;
  if (named && !best.entries.has(named)) best.entries.set(named, []);
  return [...best.entries].map(([image, entries]) => ({
    file,
    imageId: image.id,
    entries,
    labelsImage: saysEmpty || entries.some(({ origin }) => origin?.status !== 'suggested'),
    split: sheet.split,
  }));
}
