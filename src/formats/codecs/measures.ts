/** The fields that CSV and GeoJSON give each object: who made it, and how large it is. */
import type { Box } from '../../geometry/box';
import { measureBox, type Projection } from '../../geometry/map';
import { type Item, scoreOf } from '../export/page';
import { type Origin, originSchema } from '../labels';
import { rounded } from '../syntax/text';
import { degreesFrom } from './angles';

function statusOf(item: Item) {
  const { box, origin } = item;
  if (!origin) return { status: box ? 'drawn' : 'clicked', source: 'user', score: null, doubt: box ? 0 : null };
  const source = origin.status === 'suggested' ? 'detector' : origin.source;
  return { status: origin.status, source, score: rounded(scoreOf(item), 6), doubt: rounded(1 - scoreOf(item), 6) };
}

/** Off the map, the heading is from the top of the image. */
function sizeOf(box: Box | undefined, earth: Projection | undefined) {
  if (!box) return { length: null, width: null, heading: null, unit: null };
  const { length, width, heading } = earth
    ? measureBox(earth, box)
    : {
        length: Math.max(box.w, box.h),
        width: Math.min(box.w, box.h),
        heading: degreesFrom(box.angle + (box.w >= box.h ? Math.PI / 2 : 0)),
      };
  return {
    length: rounded(length),
    width: rounded(width),
    heading: rounded(heading, 2) % 360,
    unit: earth ? 'm' : 'px',
  };
}

/** `earth` is the image's projection to WGS 84, where it has one. */
export const measuresOf = (item: Item, earth: Projection | undefined) => ({
  ...statusOf(item),
  ...sizeOf(item.box, earth),
  difficult: Number(!!(item.difficult || item.cut)),
});

/** Other people's columns may have the same names and mean something else, so only fields that fit together count. */
export const originFromFields = (fields: Record<string, unknown>): Origin | undefined =>
  fields.status === 'unreviewed' || fields.status === 'accepted' || fields.status === 'suggested'
    ? originSchema.safeParse(fields).data
    : undefined;

/** Ten decimals of a degree are 0.01 mm, which keeps 0.01 px of the sharpest drone imagery. */
export const MAP_DECIMALS = 10;
