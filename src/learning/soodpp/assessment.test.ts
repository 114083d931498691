import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { countingThresholds } from './assessment';

/** All `count` objects are found with score `right`, and as many false alarms with `wrong`. */
function thresholdFor(count, right, wrong) {
  const at = (x, y) => ({ className: 'car', imageId: 'a', box: { cx: 20 * x, cy: y, w: 10, h: 10, angle: 0 } });
  const truths = range(count).map((x) => at(x, 0));
  const found = range(count).flatMap((x) => [
    { ...at(x, 0), score: right },
    { ...at(x, 50), score: wrong },
  ]);
  return countingThresholds(['car'], { truths, found }, [count])[0];
}

test('a threshold parts objects from false alarms, and a high one is lowered the more, the fewer the objects', () => {
  expect(thresholdFor(100, 0.2, 0.1)).toBeCloseTo(0.15);
  expect(thresholdFor(100, 0.05, 0.04)).toBeCloseTo(0.1);
  expect(thresholdFor(900, 0.8, 0.7)).toBeCloseTo(0.7);
  expect(thresholdFor(100, 0.8, 0.7)).toBeCloseTo(0.5);
});

test('a class that the survey did not meet keeps its earlier threshold, and a new one takes the median', () => {
  const thresholds = countingThresholds(['a', 'b', 'c'], { truths: [], found: [] }, [9, 9, 9], [0.2, undefined, 0.4]);
  expect(thresholds).toEqual([0.2, expect.closeTo(0.3), 0.4]);
});
