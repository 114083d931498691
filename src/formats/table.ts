/** Every label format. */
import { coco } from './codecs/coco';
import { csv } from './codecs/csv';
import { cvat } from './codecs/cvat';
import { dota } from './codecs/dota';
import { geoJson } from './codecs/geojson';
import { hrsc } from './codecs/hrsc';
import { labelStudio } from './codecs/label-studio';
import { labelMe, xAnyLabeling } from './codecs/labelme';
import { task1 } from './codecs/task1';
import { voc } from './codecs/voc';
import { yolo } from './codecs/yolo';
import type { Reader, Writer } from './format';

/** By the name that `--format` takes. A file is read by the first that recognises it, so the loosest come last. */
const FORMATS = {
  coco,
  cvat,
  'label-studio': labelStudio,
  labelme: labelMe,
  'x-anylabeling': xAnyLabeling,
  geojson: geoJson,
  voc,
  hrsc,
  task1,
  csv,
  'yolo-obb': yolo,
  dota,
};

type Formats = typeof FORMATS;

/** A format that can be written. */
export type FormatId = { [Id in keyof Formats]: Formats[Id] extends Writer ? Id : never }[keyof Formats];

export const READERS: Reader[] = Object.values(FORMATS).filter((format): format is Reader => 'read' in format);

export const WRITERS: Record<FormatId, Writer> = FORMATS;

export const FORMAT_IDS = Object.entries(FORMATS)
  .flatMap(([id, format]) => ('write' in format ? [id as FormatId] : []))
  .sort();
