import { beforeEach, describe, expect, it, vi } from 'vitest';
import { rectContains } from '../../geometry/rect';
import { Picture } from './picture';

/** Takes any call, and draws nothing. */
const blankContext = () => new Proxy({}, { get: () => () => undefined });

beforeEach(() => {
  vi.stubGlobal(
    'OffscreenCanvas',
    class extends EventTarget {
      getContext = blankContext;
    },
  );
});

/** A picture of 5 × 3 cells. `frame` draws it once, and returns the ground that it painted. */
function start(effortOfCell = 0) {
  const painted = [];
  const picture = new Picture({ width: 384, height: 192 }, 1, (_, rect) => {
    painted.push(rect);
    return effortOfCell;
  });
  const frame = (x = 0, zoom = 1) => {
    picture.draw(blankContext(), { x, y: 0, zoom });
    return painted.splice(0);
  };
  return { picture, frame };
}

describe('the picture of the labels', () => {
  it('is painted once, and then only where an edit falls', () => {
    const { picture, frame } = start();
    expect([frame().length, frame().length]).toEqual([15, 0]);
    picture.invalidate({ minX: 130, minY: 130, maxX: 150, maxY: 150 });
    expect(frame().map((rect) => rectContains(rect, { x: 140, y: 140 }))).toEqual([true]);
  });

  it('paints only the column that a pan uncovers', () => {
    const { frame } = start();
    frame();
    expect(frame(-50)).toEqual([]);
    expect(frame(-100).map(({ x }) => x > 460)).toEqual([true, true, true]);
    expect(frame(0).map(({ x }) => x < 0)).toEqual([true, true, true]);
  });

  it('spreads heavy work over frames, and forgets none of it in a pan', () => {
    const { frame } = start(0.25);
    const frames = [frame(), frame(-100), frame(-100), frame(-100), frame(-100)];
    expect(frames.map(({ length }) => length)).toEqual([4, 4, 4, 4, 0]);
    for (let x = 140; x < 570; x += 96) {
      for (const y of [48, 144, 240]) expect(frames.flat().some((rect) => rectContains(rect, { x, y }))).toBe(true);
    }
  });
});
