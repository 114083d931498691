/** COCO JSON. It has no angle, so a box is written as a polygon, with its upright hull as `bbox`. */
import * as z from 'zod';
import { boundsOf, boxFromRect, cornersOf } from '../../geometry/box';
import { InputError } from '../../host/input-error';
import { boxedItems } from '../export/page';
import type { Reader, Writer } from '../format';
import { type Shape, type Sheet, UNNAMED_CLASS } from '../labels';
import { splitNamed, splitOfPath } from '../paths';
import { anyList, checked, checkedEach, hasKey, jsonText, nameOrNumber } from '../syntax/json';
import { coordinatesOf, pointsFrom, rounded } from '../syntax/text';
import { radiansFrom } from './angles';

const numbers = z.array(z.number());

const fileSchema = z.object({
  images: z.array(
    z.object({
      id: nameOrNumber,
      file_name: z.string(),
      width: z.number().nullish(),
      height: z.number().nullish(),
      split: z.string().optional(),
    }),
  ),
  categories: z.array(z.object({ id: nameOrNumber, name: nameOrNumber })).default([]),
  annotations: anyList.default([]),
});

const annotationSchema = z.object({
  image_id: nameOrNumber,
  category_id: nameOrNumber.nullish(),
  bbox: numbers.nullish(),
  /** Polygons, or one flat polygon, or a run-length mask. */
  segmentation: z.union([z.array(numbers), numbers, z.object({})]).nullish(),
  attributes: z
    .looseObject({ rotation: z.number().optional() })
    .or(z.array(z.unknown()).transform(() => undefined))
    .nullish(),
  iscrowd: z.union([z.number(), z.boolean()]).nullish(),
  score: z.number().nullish(),
});

function shapeOf({ bbox, segmentation, attributes }: z.infer<typeof annotationSchema>, i: number): Shape {
  const outline = Array.isArray(segmentation) ? segmentation.flat() : [];
  if (outline.length && !attributes?.rotation) return { kind: 'polygon', points: pointsFrom(outline) };
  if (!bbox?.length) return { kind: 'unusable', name: 'no bbox or polygon' };
  if (bbox.length !== 4)
    throw new InputError(`annotations[${i}].bbox must be [left, top, width, height], but has ${bbox.length} numbers.`);
  const [x, y, width, height] = bbox;
  const rect = { x, y, width, height };
  // With CVAT's rotation, `bbox` is the box before it was turned.
  return attributes?.rotation
    ? { kind: 'box', box: { ...boxFromRect(rect), angle: radiansFrom(attributes.rotation) } }
    : { kind: 'upright', rect };
}

export const coco: Reader & Writer = {
  title: 'COCO',
  about: 'One JSON file, with boxes as polygons',

  recognises: ({ json }) => hasKey(json, 'images') && (hasKey(json, 'annotations') || hasKey(json, 'categories')),

  read({ name, json }) {
    const { images, categories, annotations } = checked(fileSchema, json);
    const classNames = new Map(categories.map(({ id, name }) => [id, name]));
    const sheets = new Map<string, Sheet>(
      images.map(({ id, file_name, width, height, split }) => [
        id,
        {
          imageNames: [file_name],
          size: { width: width ?? 0, height: height ?? 0 },
          split: splitNamed(split) ?? splitOfPath(name),
          marks: [],
        },
      ]),
    );
    if (sheets.size < images.length) throw new InputError('two images have the same id.');
    checkedEach(annotationSchema, annotations, ['annotations']).forEach((annotation, i) => {
      const { image_id, category_id, iscrowd, score, attributes } = annotation;
      const sheet = sheets.get(image_id);
      const className = categories.length ? classNames.get(category_id ?? '') : (category_id ?? UNNAMED_CLASS);
      if (!sheet) throw new InputError(`annotations[${i}] is for image ${image_id}, which "images" does not list.`);
      if (className === undefined)
        throw new InputError(`annotations[${i}] is of category ${category_id}, which "categories" does not list.`);
      const origin = typeof score === 'number' ? ({ status: 'suggested', score } as const) : undefined;
      sheet.marks.push({
        className,
        shape: shapeOf(annotation, i),
        difficult: !!iscrowd || attributes?.difficult === true,
        origin,
      });
    });
    return { classNames: [...classNames.values()], sheets: [...sheets.values()] };
  },

  write({ pages, classNames }) {
    const annotations = pages
      .flatMap((page, i) => boxedItems(page).map((item) => ({ item, image_id: i + 1 })))
      .map(({ item: { box, classIndex, origin, difficult, cut }, image_id }, i) => {
        const { x, y, width, height } = boundsOf(box);
        return {
          id: i + 1,
          image_id,
          category_id: classIndex + 1,
          segmentation: [coordinatesOf(cornersOf(box))],
          bbox: [x, y, width, height].map((value) => rounded(value)),
          area: rounded(box.w * box.h),
          iscrowd: 0,
          ...((difficult || cut) && { attributes: { difficult: true } }),
          ...(origin?.status === 'suggested' && { score: rounded(origin.score, 6) }),
        };
      });
    const images = pages.map(({ name, window: { width, height }, split }, i) => ({
      id: i + 1,
      file_name: name,
      width,
      height,
      split,
    }));
    const categories = classNames.map((name, i) => ({ id: i + 1, name }));
    return [{ name: 'annotations.json', text: jsonText({ info: {}, licenses: [], images, categories, annotations }) }];
  },
};
