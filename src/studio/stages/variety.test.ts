import { expect, test } from 'vitest';
import { lookOf, pickVaried } from './variety';

/** Stripes of two colours, one pixel wide. */
function stripes(even, odd = even, alpha = 255) {
  const data = Uint8ClampedArray.from(Array.from({ length: 16 }, (_, i) => [...(i % 2 ? odd : even), alpha]).flat());
  return lookOf({ width: 4, height: 4, data });
}

test('ground unlike what is finished is proposed, not its twins, and the plainest too', () => {
  const town = stripes([200, 200, 200], [90, 90, 90]);
  const forest = stripes([10, 140, 10], [10, 60, 10]);
  const looks = {
    town,
    forest,
    moreForest: forest,
    sea: stripes([0, 20, 90]),
    desert: stripes([250, 200, 90], [250, 150, 90]),
  };
  const candidates = Object.entries(looks).map(([name, look]) => ({ name, look }));
  const picked = pickVaried(candidates, [town], 3);
  expect(picked.map(({ name }) => name).sort()).toEqual(['desert', 'forest', 'sea']);
  expect(picked.at(-1)).toMatchObject({ name: 'sea', plain: true });
});

test('nodata is not ground', () => {
  expect(stripes([0, 0, 0], [0, 0, 0], 0)).toBeUndefined();
});
