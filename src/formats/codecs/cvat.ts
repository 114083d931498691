/** CVAT XML 1.1, for images. A box is given by its corners before turning, and degrees about its centre. */
import type { XmlElement } from '@rgrove/parse-xml';
import { boxFromRect } from '../../geometry/box';
import { rectAround } from '../../geometry/rect';
import { InputError } from '../../host/input-error';
import type { Item, Page } from '../export/page';
import type { Reader, Writer } from '../format';
import { foreignMachine, type Mark, type Shape } from '../labels';
import { splitNamed } from '../paths';
import { joinLines, lineFinder, numberFrom, pointsFrom, pointsFromFields, rounded, within } from '../syntax/text';
import { childOf, childrenOf, escapeXml, textOf } from '../syntax/xml';
import { degreesFrom, radiansFrom } from './angles';

function shapesOf({ name, attributes }: XmlElement): Shape[] {
  const numbers = (...keys: string[]) => keys.map((key) => numberFrom(attributes[key], key));
  const points = () => pointsFromFields((attributes.points ?? '').split(/[,;]/));
  const angle = 'rotation' in attributes ? radiansFrom(numbers('rotation')[0]) : 0;
  switch (name) {
    case 'box': {
      const rect = rectAround(pointsFrom(numbers('xtl', 'ytl', 'xbr', 'ybr')));
      return [
        'rotation' in attributes ? { kind: 'box', box: { ...boxFromRect(rect), angle } } : { kind: 'upright', rect },
      ];
    }
    case 'ellipse': {
      const [cx, cy, rx, ry] = numbers('cx', 'cy', 'rx', 'ry');
      return [{ kind: 'box', box: { cx, cy, w: 2 * rx, h: 2 * ry, angle } }];
    }
    case 'mask': {
      const [x, y, width, height] = numbers('left', 'top', 'width', 'height');
      return [{ kind: 'upright', rect: { x, y, width, height } }];
    }
    case 'points':
      return points().map((point) => ({ kind: 'point', point }));
    case 'polygon':
      return [{ kind: 'polygon', points: points() }];
    default:
      return [{ kind: 'unusable', name }];
  }
}

function marksOf(element: XmlElement, line: number): Mark[] {
  const { label = '', source } = element.attributes;
  const difficult = childrenOf(element, 'attribute').some(
    ({ attributes, text }) => attributes.name === 'difficult' && text.trim() === 'true',
  );
  return shapesOf(element).map((shape) => ({
    className: label,
    shape,
    difficult,
    origin: source === 'auto' ? foreignMachine() : undefined,
    line,
  }));
}

const attributesText = (values: Record<string, string | number | undefined>) =>
  Object.entries(values)
    .flatMap(([key, value]) =>
      value === undefined ? [] : ` ${key}="${typeof value === 'number' ? value : escapeXml(value)}"`,
    )
    .join('');

function shapeText({ box, click, classIndex, origin, upright, difficult, cut }: Item, classNames: string[]): string {
  const common = { label: classNames[classIndex], source: origin ? 'auto' : 'manual', occluded: 0, z_order: 0 };
  const [tag, geometry] = box
    ? [
        'box',
        {
          xtl: rounded(box.cx - box.w / 2),
          ytl: rounded(box.cy - box.h / 2),
          xbr: rounded(box.cx + box.w / 2),
          ybr: rounded(box.cy + box.h / 2),
          rotation: upright ? undefined : degreesFrom(box.angle),
        },
      ]
    : ['points', { points: click && `${rounded(click.x)},${rounded(click.y)}` }];
  const open = `    <${tag}${attributesText({ ...common, ...geometry })}`;
  return difficult || cut ? `${open}><attribute name="difficult">true</attribute></${tag}>` : `${open}/>`;
}

const imageLines = ({ name, window: { width, height }, split, items }: Page, id: number, classNames: string[]) => [
  `  <image${attributesText({ id, name, width, height, subset: split })}>`,
  ...items.map((item) => shapeText(item, classNames)),
  '  </image>',
];

const DIFFICULT =
  '<attribute><name>difficult</name><mutable>False</mutable><input_type>checkbox</input_type><default_value>false</default_value><values>false</values></attribute>';

export const cvat: Reader & Writer = {
  title: 'CVAT',
  about: 'One XML file, as “CVAT for images 1.1”',
  holdsClicks: true,

  recognises: ({ xml }) => xml?.name === 'annotations',

  read(document) {
    const { name: file, text, xml } = document;
    const lineAt = lineFinder(text);
    const at = <T>({ start }: XmlElement, read: (line: number) => T) =>
      within(file, lineAt(start), () => read(lineAt(start)));
    const track = childOf(xml, 'track');
    if (track && !childOf(xml, 'image')) {
      throw new InputError(
        'these are CVAT’s video tracks, which name no image. Export the job as "CVAT for images 1.1".',
        { file, line: lineAt(track.start) },
      );
    }
    const labels = childrenOf(childOf(xml, 'meta')).flatMap((job) => childrenOf(childOf(job, 'labels'), 'label'));
    const sheets = childrenOf(xml, 'image').map((image) =>
      at(image, () => {
        const { name, width = '0', height = '0', subset } = image.attributes;
        if (!name) throw new InputError('this image has no name.');
        return {
          imageNames: [name],
          size: { width: numberFrom(width, 'width'), height: numberFrom(height, 'height') },
          split: splitNamed(subset),
          marks: childrenOf(image).flatMap((shape) => at(shape, (line) => marksOf(shape, line))),
        };
      }),
    );
    return { classNames: labels.flatMap((label) => textOf(label, 'name') || []), sheets };
  },

  write({ pages, classNames }) {
    const lines = [
      '<?xml version="1.0" encoding="utf-8"?>',
      '<annotations>',
      '  <version>1.1</version>',
      `  <meta><task><size>${pages.length}</size><mode>annotation</mode><labels>`,
      ...classNames.map(
        (name) =>
          `    <label><name>${escapeXml(name)}</name><type>any</type><attributes>${DIFFICULT}</attributes></label>`,
      ),
      '  </labels></task></meta>',
      ...pages.flatMap((page, id) => imageLines(page, id, classNames)),
      '</annotations>',
    ];
    return [{ name: 'annotations.xml', text: joinLines(lines) }];
  },
};
