/** Works out what the columns of a CSV file mean. There is no standard, so this goes by what tools and people write. */
import { InputError } from '../../host/input-error';
import type { Surroundings } from '../format';
import { isNumber } from '../syntax/text';

/** Headings without case, spaces, punctuation or a unit in brackets. The likeliest comes first. */
const HEADINGS = {
  image: 'image imagename imagepath imagefile filename file img photo picture path imageid',
  class: 'class classname label labelname category species type name classid',
  x: 'x cx centerx centrex xcenter xcentre pixelx xpixel xpx px pointx col column',
  y: 'y cy centery centrey ycenter ycentre pixely ypixel ypx py pointy row',
  longitude: 'longitude lon lng long decimallongitude',
  latitude: 'latitude lat decimallatitude',
  easting: 'easting east utmx mapx',
  northing: 'northing north utmy mapy',
  w: 'boxw',
  h: 'boxh',
  angle: 'boxangle',
  xmin: 'xmin',
  ymin: 'ymin',
  xmax: 'xmax',
  ymax: 'ymax',
  x1: 'x1',
  y1: 'y1',
  x2: 'x2',
  y2: 'y2',
  x3: 'x3',
  y3: 'y3',
  x4: 'x4',
  y4: 'y4',
  difficult: 'difficult',
  status: 'status',
  source: 'source',
  score: 'score',
  doubt: 'doubt',
};

export type Column = keyof typeof HEADINGS;

/** Where each column is, from 0. */
export type Columns = Partial<Record<Column, number>>;

/** The sets of columns that can place an object. The first that a file has is used. */
const LAYOUTS = {
  corners: ['x1', 'y1', 'x2', 'y2', 'x3', 'y3', 'x4', 'y4'],
  box: ['x', 'y', 'w', 'h', 'angle'],
  upright: ['xmin', 'ymin', 'xmax', 'ymax'],
  point: ['x', 'y'],
  degrees: ['longitude', 'latitude'],
  grid: ['easting', 'northing'],
} satisfies Record<string, Column[]>;

export type Layout = keyof typeof LAYOUTS;

export const columnsOf = (layout: Layout): Column[] => LAYOUTS[layout];

export const layoutOf = (columns: Columns): Layout | undefined =>
  (Object.keys(LAYOUTS) as Layout[]).find((layout) => columnsOf(layout).every((column) => column in columns));

export function columnsFromHeader(cells: string[]): Columns {
  const words = cells.map((cell) => cell.toLowerCase().replace(/[([].*|[^\p{L}\d]/gu, ''));
  const found = Object.entries(HEADINGS).flatMap(([column, headings]) => {
    const heading = headings.split(' ').find((word) => words.includes(word));
    if (!heading) return [];
    if (words.indexOf(heading) !== words.lastIndexOf(heading))
      throw new InputError(`two columns are headed "${heading}". Remove one.`);
    return [[column, words.indexOf(heading)]];
  });
  return Object.fromEntries(found) as Columns;
}

/** For a file with no header: x and y are the first two neighbours that hold only numbers. */
export function columnsFromValues(rows: string[][], { isImageName }: Surroundings): Columns {
  const indices = rows[0].map((_, i) => i);
  const numeric = indices.filter((i) => rows.every((row) => isNumber(row[i] ?? '')));
  const words = indices.filter((i) => !numeric.includes(i) && rows.some((row) => row[i]));
  const image = words.find((i) => rows.some((row) => isImageName(row[i] ?? '') || /\.[a-z]{3,4}$/i.test(row[i] ?? '')));
  const rest = words.filter((i) => i !== image);
  const [x, y] = numeric;
  // makesense.ai ends each row with the image's name, width and height.
  const onlySizeFollows = numeric.length === 4 && image === y + 1 && numeric[2] === image + 1;
  if (y !== x + 1 || (numeric.length > 2 && !onlySizeFollows) || rest.length > 1) {
    throw new InputError(
      'which column is which? Add a first row that names them, such as "image,x,y,class" or "lat,lon,class".',
    );
  }
  return { x, y, ...(image !== undefined && { image }), ...(rest.length > 0 && { class: rest[0] }) };
}
