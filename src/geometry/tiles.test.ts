import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { intersectRects, rectContains } from './rect';
import { tilesOver } from './tiles';

test('tiles start where DOTA puts them', () => {
  const tiles = tilesOver({ x: 0, y: 0, width: 2000, height: 600 }, 1024, 200);
  expect(tiles).toEqual([0, 824, 976].map((x) => ({ x, y: 0, width: 1024, height: 600 })));
});

test('tiles stay inside the area, differ, and hold whole any square as wide as the overlap', () => {
  const lengths = fc.integer({ min: 40, max: 600 });
  const areas = fc.record({ x: fc.nat(99), y: fc.nat(99), width: lengths, height: lengths });
  fc.assert(
    fc.property(
      areas,
      fc.integer({ min: 80, max: 300 }),
      fc.nat(40),
      fc.nat(),
      fc.nat(),
      (area, side, overlap, u, v) => {
        const tiles = tilesOver(area, side, overlap);
        expect(tiles.map((tile) => intersectRects(tile, area))).toEqual(tiles);
        expect(new Set(tiles.map(({ x, y }) => `${x},${y}`)).size).toBe(tiles.length);
        const [x, y] = [area.x + (u % (area.width - overlap + 1)), area.y + (v % (area.height - overlap + 1))];
        const holders = tiles.filter(
          (tile) => rectContains(tile, { x, y }) && rectContains(tile, { x: x + overlap, y: y + overlap }),
        );
        expect(holders).not.toEqual([]);
      },
    ),
  );
});
