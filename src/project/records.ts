/** A project is a flat set of these records. Each schema is both the type and the check made on loading. */
import * as z from 'zod';

// The content security policy forbids the eval that zod would try.
z.config({ jitless: true });

const id = z.string().min(1);
const side = z.number().positive();
const point = z.object({ x: z.number(), y: z.number() });
const rect = z.object({ x: z.number(), y: z.number(), width: side, height: side });
const box = z.object({ cx: z.number(), cy: z.number(), w: side, h: side, angle: z.number() });
export { box as boxSchema };
const share = z.number().min(0).max(1);

const georeference = z.object({
  toMap: z.tuple([z.number(), z.number(), z.number(), z.number(), z.number(), z.number()]).readonly(),
  crs: z.object({ definition: z.string(), epsg: z.int().optional() }).optional(),
});

const ground = {
  /** The classes of which every object on this ground is marked. Only such ground teaches background. */
  finished: z.array(id),
  /** Kept out of all training, so that scores can be measured on it. */
  heldOut: z.boolean(),
};

const classRecord = z.object({
  kind: z.literal('class'),
  id,
  order: z.number(),
  name: z.string().min(1),
  colour: z.string().regex(/^#[0-9a-f]{6}$/),
});

const imageRecord = z.object({
  kind: z.literal('image'),
  id,
  order: z.number(),
  /** The path below the folder or zip that was opened, with forward slashes. */
  name: z.string().min(1),
  /** Of the upright, full-size image. */
  width: z.int().positive(),
  height: z.int().positive(),
  /** The file's size, by which a changed file is noticed. */
  bytes: z.int().nonnegative(),
  georeference: georeference.optional(),
  /** The bands shown as red, green and blue, counted from 0, where the user chose them. */
  bands: z.tuple([z.int(), z.int(), z.int()]).optional(),
  /** The split of the data set that the image was imported with. */
  split: z.enum(['train', 'val', 'test']).optional(),
  ...ground,
});

/** Finished or held-out ground on a scene too large to finish whole. */
const areaRecord = z.object({ kind: z.literal('area'), id, imageId: id, rect, ...ground });

/** What a detector can find wrong with a label. */
export const FAULTS = ['wrong class', 'loose', 'doubled'] as const;

/** What the user has said about one object. */
const objectRecord = z.object({
  kind: z.literal('object'),
  id,
  order: z.number(),
  imageId: id,
  classId: id,
  click: point.optional(),
  box: box.optional(),
  /** An upright box, read as the hull of the oriented one. */
  upright: rect.optional(),
  difficult: z.boolean().optional(),
  /** The user passed the machine box. It stays a machine box, but no labeller replaces it. */
  accepted: z.boolean().optional(),
  /** The faults that a detector found and the user overruled. They are not raised again. */
  overruled: z.array(z.enum(FAULTS)).optional(),
});

/** `guess`, `detector` or a labeller's name. The list is open, so that a new labeller does not change what is stored. */
export const machineSource = z.string().regex(/^(?!user$)[a-z][a-z0-9+-]{0,31}$/);

/** A machine's box for the object with the same id. It never overwrites the user's. */
const machineRecord = z.object({
  kind: z.literal('machine'),
  id,
  box,
  source: machineSource,
  doubt: share,
});

/** A detection that nobody has accepted. A rejected one is kept, so that it never returns. */
const suggestionRecord = z.object({
  kind: z.literal('suggestion'),
  id,
  imageId: id,
  classId: id,
  box,
  score: share,
  rejected: z.boolean().optional(),
});

export const recordSchema = z.discriminatedUnion('kind', [
  classRecord,
  imageRecord,
  areaRecord,
  objectRecord,
  machineRecord,
  suggestionRecord,
]);

export type ProjectRecord = z.infer<typeof recordSchema>;
export type RecordKind = ProjectRecord['kind'];
export type RecordOf<K extends RecordKind> = Extract<ProjectRecord, { kind: K }>;

export type ClassRecord = RecordOf<'class'>;
export type ImageRecord = RecordOf<'image'>;
export type AreaRecord = RecordOf<'area'>;
export type ObjectRecord = RecordOf<'object'>;
export type MachineRecord = RecordOf<'machine'>;
export type SuggestionRecord = RecordOf<'suggestion'>;
