/** HRSC2016 XML: a file per image, with angles in radians. */
import type { Reader } from '../format';
import { splitOfPath, withoutExtension } from '../paths';
import { childOf, childrenOf, numbersIn, readElements, sizeIn, textOf } from '../syntax/xml';

export const hrsc: Reader = {
  title: 'HRSC2016',

  recognises: ({ xml }) => xml?.name === 'HRSC_Image',

  read(document) {
    const { name, xml } = document;
    const marks = readElements(document, childrenOf(childOf(xml, 'HRSC_Objects'), 'HRSC_Object'), (object, line) => {
      const [cx, cy, w, h, angle] = numbersIn(object, ['mbox_cx', 'mbox_cy', 'mbox_w', 'mbox_h', 'mbox_ang']);
      return {
        className: 'ship',
        shape: { kind: 'box', box: { cx, cy, w, h, angle } } as const,
        difficult: textOf(object, 'difficult') === '1',
        line,
      };
    });
    const imageNames = [withoutExtension(name), textOf(xml, 'Img_FileName') ?? ''];
    return {
      sheets: [
        {
          imageNames,
          size: sizeIn(xml, 'Img_SizeWidth', 'Img_SizeHeight'),
          ownFile: true,
          split: splitOfPath(name),
          marks,
        },
      ],
      // Its 31 codes mix ranks, from "ship" down to single hulls.
      assumed: 'Read every class code as "ship", as MMRotate does',
    };
  },
};
