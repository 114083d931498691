import { expect, test } from 'vitest';
import { cornersOf } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { sampleScenes } from './sample';

const scenes = sampleScenes();

test('every scene has cars and boats that lie apart and inside it', () => {
  for (const { objects, width, height } of scenes) {
    expect(objects.length).toBeGreaterThanOrEqual(25);
    expect(new Set(objects.map(({ className }) => className))).toEqual(new Set(['car', 'boat']));
    const boxes = objects.map(({ box }) => box);
    expect(boxes.flatMap(cornersOf).every(({ x, y }) => x > 0 && y > 0 && x < width && y < height)).toBe(true);
    expect(Math.max(...boxes.flatMap((a, i) => boxes.slice(0, i).map((b) => iou(a, b))))).toBeLessThan(0.05);
  }
});

test('a scene is drawn the same every time', () => {
  const [first, second] = [scenes, sampleScenes()].map((all) => Buffer.from(all[3].draw().data));
  expect(first.equals(second)).toBe(true);
});
