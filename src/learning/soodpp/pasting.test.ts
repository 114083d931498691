import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { boxContains } from '../../geometry/box';
import { sharedArea } from '../../geometry/overlap';
import { Random } from '../random';
import { Scrapbook } from './pasting';

const SIDE = 192;
const FINISHED = [{ rect: { x: 0, y: 0, width: 1000, height: 1000 }, classes: [1, 1] }];
const object = (cx, cy, classIndex = 0) => ({ role: 'object', classIndex, box: { cx, cy, w: 80, h: 24, angle: 0.3 } });
const pointAt = (pixel) => ({ x: 2 * (pixel % SIDE) + 1, y: 2 * Math.floor(pixel / SIDE) + 1 });

/** At half the image's scale. Red is 250 in objects, and elsewhere 20. */
function sheet(labels, finished = FINISHED, green = 0) {
  const data = new Uint8ClampedArray(4 * SIDE * SIDE);
  for (const pixel of range(SIDE * SIDE))
    data.set([labels.some(({ box }) => boxContains(box, pointAt(pixel))) ? 250 : 20, green, 0, 255], 4 * pixel);
  const place = { centre: { x: SIDE, y: SIDE }, level: 0, fromImage: [0.5, 0, 0, 0.5, 0, 0] };
  return { ...place, source: { finished }, labels: [...labels], pixels: { width: SIDE, height: SIDE, data } };
}

function pasted(from, onto, seed = 1) {
  const book = new Scrapbook(1, new Random(seed));
  range(4).forEach(() => book.cutFrom(from));
  book.pasteOnto(onto);
  return onto;
}

test.each(range(6))('every pasted object has a label that fits it, and covers no other (seed %d)', (seed) => {
  const { labels, pixels } = pasted(sheet([object(SIDE, SIDE)]), sheet([object(100, 100)]), seed);
  expect(labels.length).toBeGreaterThan(1);
  expect(labels.filter((a) => labels.some((b) => a !== b && sharedArea(a.box, b.box)))).toEqual([]);
  const isIn = (pixel, margin) =>
    labels.some(({ box }) => boxContains({ ...box, w: box.w + margin, h: box.h + margin }, pointAt(pixel)));
  const isWrong = (pixel) => (pixels.data[4 * pixel] > 135 ? !isIn(pixel, 5) : isIn(pixel, -5));
  expect(range(SIDE * SIDE).filter(isWrong)).toEqual([]);
});

test('nothing is cut from unfinished ground, nor an object that holds another', () => {
  const halfDone = [{ ...FINISHED[0], classes: [1, 0] }];
  expect(pasted(sheet([object(SIDE, SIDE)], halfDone, 200), sheet([]))).toEqual(sheet([]));
  expect(pasted(sheet([object(SIDE, SIDE), object(SIDE + 4, SIDE, 1)]), sheet([])).labels).toEqual([]);
});

test("the teacher's objects are pasted as well as the user's, and the middle of unfinished ground stays clear", () => {
  const book = new Scrapbook(1, new Random(1));
  const found = { ...object(100, 100), weight: 0.5 };
  book.cutFrom(sheet([{ ...object(SIDE, SIDE), weight: 1 }]));
  book.cutFound(sheet([found], []), found);
  const blank = sheet([], []);
  const labels = range(40).flatMap(() => {
    const onto = { ...blank, labels: [] };
    book.pasteOnto(onto);
    return onto.labels;
  });
  expect(new Set(labels.map(({ weight }) => weight))).toEqual(new Set([0.5, 1]));
  expect(labels.filter(({ box }) => boxContains(box, blank.centre))).toEqual([]);
});

test('a copy takes on most of the colour of the ground that it lands on', () => {
  const { labels, pixels } = pasted(sheet([object(SIDE, SIDE)], FINISHED, 200), sheet([], FINISHED, 100));
  const { cx, cy } = labels[0].box;
  expect(pixels.data[4 * (Math.floor(cy / 2) * SIDE + Math.floor(cx / 2)) + 1]).toBe(120);
});
