/** A row per object, for spreadsheets. x and y are the centre of its box, or its click, in pixels. */
import { centreOf } from '../../geometry/box';
import { projectionTo, WGS84 } from '../../geometry/map';
import type { Page } from '../export/page';
import type { Reader, Writer } from '../format';
import { tableText } from '../syntax/table';
import { coordinatesOf, rounded } from '../syntax/text';
import { degreesFrom } from './angles';
import { csvReader } from './csv-read';
import { MAP_DECIMALS, measuresOf } from './measures';

const MEASURES = ['status', 'source', 'score', 'doubt', 'length', 'width', 'heading', 'unit', 'difficult'] as const;

const HEADER = ['image', 'x', 'y', 'class', ...MEASURES, 'longitude', 'latitude', 'box_w', 'box_h', 'box_angle'];

function rowsOf({ name, items, georeference }: Page, classNames: string[]): unknown[][] {
  const earth = projectionTo(georeference, WGS84);
  return items.map((item) => {
    const { box, click = { x: 0, y: 0 } } = item;
    const position = box ? centreOf(box) : click;
    const measures = measuresOf(item, earth);
    return [
      name,
      ...coordinatesOf([position]),
      classNames[item.classIndex],
      ...MEASURES.map((column) => measures[column]),
      ...(earth ? coordinatesOf([earth.fromPixel(position)], MAP_DECIMALS) : [null, null]),
      ...(box ? [rounded(box.w), rounded(box.h), degreesFrom(box.angle)] : [null, null, null]),
    ];
  });
}

export const csv: Reader & Writer = {
  ...csvReader,
  about: 'A row per object, with sizes in metres where known',
  holdsClicks: true,
  marksSuggestions: true,
  givesDegrees: true,
  write: ({ pages, classNames }) => [
    { name: 'labels.csv', text: tableText([HEADER, ...pages.flatMap((page) => rowsOf(page, classNames))]) },
  ],
};
