import { cross, range } from 'd3-array';
import { expect, test } from 'vitest';
import { distance } from '../geometry/point';
import { neighbourhoodsOf } from './neighbourhoods';

test("each of a scene's marks is in one neighbourhood, which knows the marks near it and few others", () => {
  const places = range(50, 10_000, 100);
  const marks = cross(places, places).map(([x, y]) => ({ click: { x, y }, classId: 'a' }));
  const found = neighbourhoodsOf({
    image: { id: 'scene', name: 'scene', width: 10_000, height: 10_000 },
    marks,
    drawn: [],
  });
  expect(found.flatMap(({ marks }) => marks)).toHaveLength(marks.length);
  expect(new Set(found.flatMap(({ marks }) => marks)).size).toBe(marks.length);
  for (const { marks: own, others = [] } of found) {
    const known = new Set([...own, ...others]);
    expect(known.size).toBeLessThan(marks.length / 10);
    expect(marks.filter((mark) => distance(mark.click, own[0].click) < 300 && !known.has(mark))).toEqual([]);
  }
});
