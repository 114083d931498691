/** Pascal VOC XML, and its two dialects with a `robndbox`: roLabelImg's holds an angle in radians, DIOR-R's corners. */
import type { XmlElement } from '@rgrove/parse-xml';
import { rectAround } from '../../geometry/rect';
import type { Reader } from '../format';
import type { Shape } from '../labels';
import { splitOfPath, withoutExtension } from '../paths';
import { pointsFrom } from '../syntax/text';
import { childOf, childrenOf, numbersIn, readElements, sizeIn, textOf } from '../syntax/xml';

const DIOR_CORNERS = ['left_top', 'right_top', 'right_bottom', 'left_bottom'].flatMap((at) => [`x_${at}`, `y_${at}`]);

function shapeOf(object: XmlElement): Shape {
  const [turned, upright] = [childOf(object, 'robndbox'), childOf(object, 'bndbox')];
  if (childOf(turned, 'x_left_top')) return { kind: 'polygon', points: pointsFrom(numbersIn(turned, DIOR_CORNERS)) };
  if (turned) {
    const [cx, cy, w, h, angle] = numbersIn(turned, ['cx', 'cy', 'w', 'h', 'angle']);
    return { kind: 'box', box: { cx, cy, w, h, angle } };
  }
  if (upright)
    return { kind: 'upright', rect: rectAround(pointsFrom(numbersIn(upright, ['xmin', 'ymin', 'xmax', 'ymax']))) };
  return { kind: 'unusable', name: 'no bndbox or robndbox' };
}

export const voc: Reader = {
  title: 'VOC, roLabelImg or DIOR-R',

  recognises: ({ xml }) => xml?.name === 'annotation',

  read(document) {
    const { name, xml } = document;
    const marks = readElements(document, childrenOf(xml, 'object'), (object, line) => ({
      className: textOf(object, 'name') ?? '',
      shape: shapeOf(object),
      difficult: textOf(object, 'difficult') === '1',
      line,
    }));
    const size = sizeIn(childOf(xml, 'size'), 'width', 'height');
    // Files are often renamed along with their images, while the name inside them is not.
    const imageNames = [withoutExtension(name), textOf(xml, 'filename') ?? ''];
    return { sheets: [{ imageNames, size, ownFile: true, split: splitOfPath(name), marks }] };
  },
};
