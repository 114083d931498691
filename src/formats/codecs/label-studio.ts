/** Label Studio JSON. Values are percent of the image, and a box turns about its own top-left corner. */
import { group } from 'd3-array';
import * as z from 'zod';
import { cornersOf, fromBoxFrame } from '../../geometry/box';
import { rectAround, type Size } from '../../geometry/rect';
import { InputError } from '../../host/input-error';
import { type Item, type Page, scoreOf } from '../export/page';
import type { Book, Reader, Writer } from '../format';
import { foreignMachine, type Mark, type Shape, type Sheet, UNNAMED_CLASS } from '../labels';

import { anyList, checked, checkedEach, hasKey, jsonText } from '../syntax/json';
import { joinLines, rounded } from '../syntax/text';
import { escapeXml } from '../syntax/xml';
import { degreesFrom, radiansFrom } from './angles';

const number = z.number().nullish();

const regionSchema = z.object({
  id: z.string().optional(),
  type: z.string(),
  original_width: number,
  original_height: number,
  origin: z.string().nullish(),
  score: number,
  value: z
    .looseObject({
      x: number,
      y: number,
      width: number,
      height: number,
      radiusX: number,
      radiusY: number,
      rotation: number,
      points: z.array(z.tuple([z.number(), z.number()], z.unknown())).nullish(),
    })
    .default({}),
});

type Region = z.infer<typeof regionSchema>;

const versions = z
  .array(
    z
      .object({ result: anyList.default([]), was_cancelled: z.boolean().nullish() })
      .or(z.number().transform(() => undefined)),
  )
  .default([]);
const taskSchema = z.object({ data: z.record(z.string(), z.unknown()), annotations: versions, predictions: versions });

function shapeOf({ type, value }: Region, size: Size): Shape {
  const pixels = (x?: number | null, y?: number | null) => ({
    x: ((x ?? 0) * size.width) / 100,
    y: ((y ?? 0) * size.height) / 100,
  });
  if (value.points) return { kind: 'polygon', points: value.points.map(([x, y]) => pixels(x, y)) };
  if (typeof value.x !== 'number' || typeof value.y !== 'number') return { kind: 'unusable', name: type };
  const point = pixels(value.x, value.y);
  const pivot = { cx: point.x, cy: point.y, w: 0, h: 0, angle: radiansFrom(value.rotation ?? 0) };
  if (typeof value.radiusX === 'number') {
    const radii = pixels(value.radiusX, value.radiusY);
    return { kind: 'box', box: { ...pivot, w: 2 * radii.x, h: 2 * radii.y } };
  }
  // A key point has a width too, which is only that of its marker.
  if (typeof value.height !== 'number') return { kind: 'point', point };
  // Sides are negative where a box was dragged up or left.
  const sides = pixels(value.width, value.height);
  if (!pivot.angle) return { kind: 'upright', rect: rectAround([point, fromBoxFrame(pivot, sides)]) };
  const centre = fromBoxFrame(pivot, { x: sides.x / 2, y: sides.y / 2 });
  return {
    kind: 'box',
    box: { cx: centre.x, cy: centre.y, w: Math.abs(sides.x), h: Math.abs(sides.y), angle: pivot.angle },
  };
}

/** Under `rectanglelabels`, `keypointlabels` or the like. */
const classesOf = ({ value }: Region): string[] =>
  Object.entries(value).flatMap(([key, names]) =>
    key.endsWith('labels') && Array.isArray(names) ? names.map(String) : [],
  );

/** An upload's name gets a prefix, and a local file is named in the query. */
function imageNamesOf(data: Record<string, unknown>): string[] {
  const address = [data.image, data.img, ...Object.values(data)].find((value) => typeof value === 'string') ?? '';
  const path = /[?&]d=([^&]+)/.exec(address)?.[1] ?? address.replace(/\?.*/s, '');
  return [address, path, path.replace(/(^|\/)[0-9a-f]{8}-([^/]+)$/, '$1$2')];
}

function sheetOf({ data, annotations, predictions }: z.infer<typeof taskSchema>, task: number): Sheet {
  const annotation = annotations.findLast((version) => version && !version.was_cancelled);
  const results = checkedEach(regionSchema, (annotation ?? predictions.at(-1))?.result ?? [], [task, 'result']);
  // Relations and whole-image choices have no size. One region may be spread over several results.
  const regions = results.filter(({ original_width, value }) => original_width ?? value.x ?? value.points);
  const size = { width: regions[0]?.original_width ?? 0, height: regions[0]?.original_height ?? 0 };
  if (regions.length && !(size.width && size.height))
    throw new InputError(`task ${task + 1} has no original_width or original_height.`);
  const marks = [...group(regions, (region) => region.id ?? region).values()].map((parts): Mark => {
    const { origin, score } = parts[0];
    return {
      className: parts.flatMap(classesOf)[0] ?? UNNAMED_CLASS,
      shape: shapeOf(parts[0], size),
      origin: annotation
        ? origin === 'prediction'
          ? foreignMachine(score)
          : undefined
        : { status: 'suggested', score: score ?? 1 },
    };
  });
  return { imageNames: imageNamesOf(data), size, marks };
}

function resultOf(item: Item, i: number, { window: { width, height } }: Page, classNames: string[]) {
  const { box, click, origin } = item;
  const percent = (value: number, side: number) => rounded((100 * value) / side, 6);
  const { x, y } = (box ? cornersOf(box)[0] : click) ?? { x: 0, y: 0 };
  const type = box ? 'rectanglelabels' : 'keypointlabels';
  const extent = box
    ? { width: percent(box.w, width), height: percent(box.h, height), rotation: degreesFrom(box.angle) }
    : { width: 0.5 };
  return {
    id: `r${i + 1}`,
    type,
    from_name: box ? 'box' : 'click',
    to_name: 'image',
    original_width: width,
    original_height: height,
    ...(origin && { origin: 'prediction', score: rounded(scoreOf(item), 6) }),
    value: { x: percent(x, width), y: percent(y, height), ...extent, [type]: [classNames[item.classIndex]] },
  };
}

function tasksOf({ pages, classNames }: Book) {
  return pages.map((page) => {
    const result = page.items.map((item, i) => resultOf(item, i, page, classNames));
    const suggested = page.items.some(({ origin }) => origin?.status === 'suggested');
    return { data: { image: page.name }, [suggested ? 'predictions' : 'annotations']: [{ result }] };
  });
}

/** Label Studio shows only the regions that its project's interface names. */
function interfaceOf(classNames: string[]): string {
  const labels = classNames.map((name) => `    <Label value="${escapeXml(name)}"/>`);
  const control = (tag: string, name: string) => [`  <${tag} name="${name}" toName="image">`, ...labels, `  </${tag}>`];
  return joinLines([
    '<View>',
    '  <Image name="image" value="$image"/>',
    ...control('RectangleLabels', 'box'),
    ...control('KeyPointLabels', 'click'),
    '</View>',
  ]);
}

const tasksIn = (json: unknown): unknown[] => (Array.isArray(json) ? json : [json]);

export const labelStudio: Reader & Writer = {
  title: 'Label Studio',
  about: 'One JSON file of tasks, with their labelling interface',
  holdsClicks: true,

  recognises: ({ json }) =>
    tasksIn(json).some((task) => hasKey(task, 'data') && (hasKey(task, 'annotations') || hasKey(task, 'predictions'))),

  read({ json }) {
    const tasks = tasksIn(json).map((task, i) => checked(taskSchema, task, [i]));
    const rivals = tasks.some(({ annotations }) => annotations.filter((version) => !version?.was_cancelled).length > 1);
    return {
      sheets: tasks.map(sheetOf),
      assumed: rivals ? 'Took the last annotation of tasks that have several' : undefined,
    };
  },

  write: (book) => [
    { name: 'tasks.json', text: jsonText(tasksOf(book)) },
    { name: 'interface.config', text: interfaceOf(book.classNames) },
  ],
};
