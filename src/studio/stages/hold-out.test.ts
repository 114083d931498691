import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { aClick, anImage } from '../../formats/archive/testing/archives';
import { Project } from '../../project/project';
import { holdOutForScore } from './hold-out';

/** Of ten finished images, those numbered 2 and 7 are the evenly spaced fifth. */
function heldOut(carsPerImage: number, ...more) {
  const records = range(10).flatMap((order) => [
    anImage(`${order}`, { order, finished: ['car', 'boat'] }),
    ...range(carsPerImage).map((i) => aClick(`${order}-${i}`, `${order}`, i, { classId: 'car' })),
  ]);
  return holdOutForScore(new Project([...records, ...more])).map(({ after }) => after.id);
}

test('ground is held out only if it has enough objects for a score', () => {
  expect(heldOut(5)).toEqual(['2', '7']);
  expect(heldOut(4)).toEqual([]);
});

test('the only image of a class stays in training', () => {
  const boatOn = (imageId) => aClick(`boat-${imageId}`, imageId, 50, { classId: 'boat' });
  expect(heldOut(10, boatOn('2'))).toEqual(['7']);
  expect(heldOut(10, boatOn('2'), boatOn('3'))).toEqual(['2', '7']);
});
