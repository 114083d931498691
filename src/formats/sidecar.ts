/**
 * The file beside every export. It holds what most formats cannot: who made each box and with what doubt, clicks, and
 * finished ground. Its name ends in neither .txt, .json nor .xml, so other tools do not take it for labels.
 */
import * as z from 'zod';
import { InputError } from '../host/input-error';

import type { Page } from './export/page';
import type { TextFile } from './format';
import { originSchema } from './labels';
import type { Document } from './syntax/document';
import { checked, hasKey, jsonText } from './syntax/json';

export const SIDECAR_NAME = 'pinbox.meta';

const VERSION = 1;

const side = z.number().positive();
const point = z.object({ x: z.number(), y: z.number() });
const box = z.object({ cx: z.number(), cy: z.number(), w: side, h: side, angle: z.number() });
const classIndex = z.int().nonnegative();
const ground = { finished: z.array(classIndex), heldOut: z.boolean() };

const item = z.object({
  classIndex,
  box: box.optional(),
  untrimmed: box.optional(),
  click: point.optional(),
  upright: z.boolean().optional(),
  difficult: z.boolean().optional(),
  origin: originSchema.optional(),
});

const image = z.object({
  name: z.string(),
  width: side,
  height: side,
  split: z.enum(['train', 'val', 'test']).optional(),
  ...ground,
  areas: z.array(z.object({ rect: point.extend({ width: side, height: side }), ...ground })),
  items: z.array(item),
});

const schema = z.object({
  pinboxLabels: z.literal(VERSION),
  /** The title of the reader for the files beside it. */
  format: z.string(),
  /** Where the format cannot hold a name, it is written as another. */
  classes: z.array(z.object({ name: z.string().min(1), writtenAs: z.string() })),
  /** If not, a click without a box is in this file alone. */
  formatHoldsClicks: z.boolean(),
  images: z.array(image),
});

export type Sidecar = z.infer<typeof schema>;
export type SavedImage = z.infer<typeof image>;
export type SavedGround = Pick<SavedImage, 'finished' | 'heldOut' | 'areas'>;

export const isSidecar = ({ json }: Document): boolean => hasKey(json, 'pinboxLabels');

export function readSidecar({ json }: Document): Sidecar {
  const { pinboxLabels } = checked(z.object({ pinboxLabels: z.number() }), json);
  if (pinboxLabels > VERSION) throw new InputError('a newer Pinbox wrote this file. Update Pinbox to read it.');
  const sidecar = checked(schema, json);
  const known = (index: number) => index < sidecar.classes.length;
  const sound = ({ items, areas, finished }: SavedImage) =>
    items.every(({ classIndex }) => known(classIndex)) &&
    finished.every(known) &&
    areas.every((area) => area.finished.every(known));
  const broken = sidecar.images.find((saved) => !sound(saved));
  if (broken) throw new InputError(`the entry of ${broken.name} refers to a class that is not listed.`);
  return sidecar;
}

export function writeSidecar(pages: Page[], head: Pick<Sidecar, 'format' | 'classes' | 'formatHoldsClicks'>): TextFile {
  const images = pages.map(({ name, window: { width, height }, split, ground, items }) => ({
    name,
    width,
    height,
    split,
    ...ground,
    items,
  }));
  return { name: SIDECAR_NAME, text: jsonText({ pinboxLabels: VERSION, ...head, images } satisfies Sidecar) };
}
