/** LabelMe and X-AnyLabeling: a JSON file per image. They differ in what they call a turned box. */
import * as z from 'zod';
import { cornersOf } from '../../geometry/box';
import { distance } from '../../geometry/point';
import { rectAround } from '../../geometry/rect';
import { type Item, scoreOf } from '../export/page';
import type { Book, Reader, TextFile, Writer } from '../format';
import { foreignMachine, type Shape } from '../labels';
import { baseNameOf, splitOfPath, withoutExtension } from '../paths';
import { anyList, checked, checkedEach, hasKey, jsonText, nameOrNumber } from '../syntax/json';
import { coordinatesOf, rounded } from '../syntax/text';
import { degreesFrom, radiansFrom } from './angles';

const fileSchema = z.object({
  imagePath: z.string().nullish(),
  imageWidth: z.number().nullish(),
  imageHeight: z.number().nullish(),
  shapes: anyList,
});

const shapeSchema = z.object({
  label: nameOrNumber,
  shape_type: z.string().nullish(),
  points: z.array(z.tuple([z.number(), z.number()]).transform(([x, y]) => ({ x, y }))).min(1),
  score: z.number().nullish(),
  difficult: z.boolean().nullish(),
  flags: z.record(z.string(), z.unknown()).nullish(),
});

function shapesOf({ shape_type, points }: z.infer<typeof shapeSchema>): Shape[] {
  switch (shape_type ?? 'polygon') {
    case 'point':
    case 'points':
      return points.map((point) => ({ kind: 'point', point }));
    case 'rectangle':
    case 'mask':
      return [{ kind: 'upright', rect: rectAround(points) }];
    case 'circle': {
      const side = 2 * distance(points[0], points[points.length - 1]);
      return [{ kind: 'box', box: { cx: points[0].x, cy: points[0].y, w: side, h: side, angle: 0 } }];
    }
    // The corners of a turned box are turned already, so its `direction` adds nothing.
    case 'polygon':
    case 'quadrilateral':
    case 'oriented_rectangle':
    case 'rotation':
      return [{ kind: 'polygon', points }];
    default:
      return [{ kind: 'unusable', name: shape_type ?? '' }];
  }
}

function geometryOf({ box, click, upright }: Item, turnedType: string) {
  const corners = box ? cornersOf(box) : click ? [click] : [];
  const points = (upright ? [corners[0], corners[2]] : corners).map((point) => coordinatesOf([point]));
  return { points, shape_type: !box ? 'point' : upright ? 'rectangle' : turnedType };
}

const filesOf = ({ pages, classNames }: Book, fieldsOf: (item: Item) => object): TextFile[] =>
  pages.map(({ stem, name, window, items }) => ({
    name: `${stem}.json`,
    text: jsonText({
      version: '5.0.0',
      flags: {},
      shapes: items.map((item) => ({
        label: classNames[item.classIndex],
        group_id: null,
        description: '',
        flags: {},
        ...fieldsOf(item),
      })),
      imagePath: baseNameOf(name),
      imageData: null,
      imageHeight: window.height,
      imageWidth: window.width,
    }),
  }));

export const labelMe: Reader & Writer = {
  title: 'LabelMe',
  about: 'A JSON file to put beside each image',
  holdsClicks: true,

  recognises: ({ json }) => hasKey(json, 'shapes'),

  read({ name, json }) {
    const { imagePath, imageWidth, imageHeight, shapes } = checked(fileSchema, json);
    const marks = checkedEach(shapeSchema, shapes, ['shapes']).flatMap((drawn) => {
      const { label, score, difficult, flags } = drawn;
      const origin = typeof score === 'number' ? foreignMachine(score) : undefined;
      return shapesOf(drawn).map((shape) => ({
        className: label,
        shape,
        difficult: !!(difficult || flags?.difficult),
        origin,
      }));
    });
    const size = { width: imageWidth ?? 0, height: imageHeight ?? 0 };
    return {
      sheets: [
        { imageNames: [withoutExtension(name), imagePath ?? ''], size, ownFile: true, split: splitOfPath(name), marks },
      ],
    };
  },

  write: (book) =>
    filesOf(book, (item) => ({
      ...geometryOf(item, 'oriented_rectangle'),
      ...((item.difficult || item.cut) && { flags: { difficult: true } }),
    })),
};

export const xAnyLabeling: Writer = {
  title: 'X-AnyLabeling',
  readAs: labelMe.title,
  about: 'A JSON file to put beside each image',
  holdsClicks: true,

  write: (book) =>
    filesOf(book, (item) => ({
      ...geometryOf(item, 'rotation'),
      ...(item.box && { direction: rounded(radiansFrom(degreesFrom(item.box.angle)), 7) }),
      score: item.origin ? rounded(scoreOf(item), 6) : null,
      difficult: !!(item.difficult || item.cut),
    })),
};
