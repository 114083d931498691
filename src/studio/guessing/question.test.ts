import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { boxAt, harbour, object } from '../review/testing/harbour';
import { startSession } from '../session';
import { openImage } from '../workspace';
import { objectsAround, questionAbout } from './question';

test.each(['quay', 'elsewhere'])(
  'with %s open, a question holds only the nearest of many clicks, and examples of its class',
  (imageId) => {
    const row = range(3000).map((x) => object(`click ${x}`, { click: { x, y: 0 } }));
    const examples = ['ship', 'dock'].map((classId) =>
      object(classId, { classId, imageId: 'elsewhere', box: boxAt(0, 0) }),
    );
    const project = harbour(...row, ...examples);
    startSession('test', project);
    openImage(imageId);
    const { neighbours, known } = questionAbout(project, row[0], examples);
    expect(neighbours.map(({ click }) => click.x).sort((a, b) => a - b)).toEqual(range(48));
    expect(objectsAround(project, [row[0]]).length).toBeLessThan(200);
    expect(known).toEqual([{ box: boxAt(0, 0), doubt: 0, classId: 'ship', imageId: 'elsewhere' }]);
  },
);
