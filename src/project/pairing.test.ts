import { describe, expect, it } from 'vitest';
import { pairClicksWithBoxes } from './pairing';
import { aBox } from './testing/records';

const click = (x, y, classId = 'ship') => ({ classId, click: { x, y } });
const boxed = (box) => ({ classId: 'ship', box });

describe('a click in a box', () => {
  it('is the same object only when it is the nearest the centre', () => {
    const [far, near, box] = [click(130, 100), click(105, 100), boxed(aBox(100, 100))];
    expect([...pairClicksWithBoxes([far, near], [box])]).toEqual([[near, box]]);
  });

  it('takes its second choice when a nearer click has the first', () => {
    const [left, right] = [boxed(aBox(100, 100)), boxed(aBox(140, 100))];
    const [centred, between] = [click(100, 100), click(110, 100)];
    const pairs = pairClicksWithBoxes([between, centred], [left, right]);
    expect([pairs.get(centred), pairs.get(between)]).toEqual([left, right]);
  });

  it('stays apart from another class, and from the corner of a turned box’s hull', () => {
    const box = boxed(aBox(100, 100, 80, 10, Math.PI / 4));
    expect(pairClicksWithBoxes([click(100, 100, 'car'), click(120, 80)], [box]).size).toBe(0);
  });
});
