import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { boxAt, harbour, object } from '../review/testing/harbour';
import { questionAbout } from './question';

test('among thousands of clicks, a question holds only the nearest, and the examples of its class', () => {
  const row = range(3000).map((x) => object(`click ${x}`, { click: { x, y: 0 } }));
  const examples = ['ship', 'dock'].map((classId) =>
    object(classId, { classId, imageId: 'elsewhere', box: boxAt(0, 0) }),
  );
  const { neighbours, known } = questionAbout(harbour(...row, ...examples), row[0], examples);
  expect(neighbours.map(({ click }) => click.x)).toEqual(range(48));
  expect(known).toEqual([{ box: boxAt(0, 0), doubt: 0, classId: 'ship', imageId: 'elsewhere' }]);
});
