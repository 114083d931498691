import { mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { boundsOf, type Box, centreOf, fromBoxFrame } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { blankPixels } from '../imagery/pixels';
import { sampleScenes } from '../imagery/sample';
import { guessAll, guessBox, type Mark, usualFrom } from './guess';
import { sceneOf, withBoxes } from './testing/scenes';

const NOTHING = usualFrom([]);
const SIZE = { width: 240, height: 200 };
const CAR = { cx: 120, cy: 100, w: 44, h: 20, angle: 0.5 };

const clickAt = (x: number, y: number): Mark => ({ click: { x, y }, classId: 'a' });
const clickOn = (box: Box): Mark => ({ click: fromBoxFrame(box, { x: 0.08 * box.w, y: -0.08 * box.h }), classId: 'a' });

async function guessesOf(...args: Parameters<typeof guessAll>) {
  const found = [];
  for await (const { guesses } of guessAll(...args)) found.push(guesses);
  return found;
}

test.each([
  ['small', 18, 9, 1.1],
  ['square', 50, 50, 0.3],
  ['large', 300, 130, -0.7],
  ['long', 330, 45, 2.2],
])('one click off centre finds the whole of a %s object, not its roof', async (_, w, h, angle) => {
  const truth = { cx: 250, cy: 240, w, h, angle };
  const { imagery, image } = await sceneOf(withBoxes({ width: 500, height: 500 }, [truth]));
  const { box } = await guessBox(imagery, image, clickOn(truth), [], NOTHING);
  expect(iou(box, truth)).toBeGreaterThan(0.7);
});

test('objects parked side by side get a box each', async () => {
  const row = range(5).map((n) => ({ cx: 76 + 22 * n, cy: 100, w: 20, h: 46, angle: 0 }));
  const { imagery, image } = await sceneOf(withBoxes(SIZE, row));
  const [guesses] = await guessesOf(imagery, [{ image, marks: row.map(clickOn), drawn: [] }]);
  row.forEach((truth, i) => expect(iou(guesses[i].box, truth)).toBeGreaterThan(0.7));
});

test('an upright box is read as the hull of the oriented one', async () => {
  const { imagery, image } = await sceneOf(withBoxes(SIZE, [CAR]));
  const { box } = await guessBox(
    imagery,
    image,
    { click: centreOf(CAR), classId: 'a', upright: boundsOf(CAR) },
    [],
    NOTHING,
  );
  expect(iou(box, CAR)).toBeGreaterThan(0.85);
});

test('a click on bare ground is more doubtful than one on an object', async () => {
  const { imagery, image } = await sceneOf(withBoxes(SIZE, [CAR]));
  const [[car, ground]] = await guessesOf(imagery, [{ image, marks: [clickOn(CAR), clickAt(40, 150)], drawn: [] }]);
  expect(car.doubt).toBeLessThan(0.3);
  expect(ground.doubt).toBeGreaterThan(0.4);
});

test('where the pixels say nothing, the box takes the size of those that the user drew', async () => {
  const { imagery, image } = await sceneOf(withBoxes(SIZE, []));
  const drawn = range(5).map((n) => ({
    box: { ...CAR, cx: 40 * n, cy: 30 },
    classId: 'a',
    imageId: image.id,
    doubt: 0,
  }));
  const { box } = await guessBox(imagery, image, clickAt(120, 130), [], structuredClone(usualFrom(drawn)));
  expect(iou({ ...CAR, w: Math.max(box.w, box.h), h: Math.min(box.w, box.h) }, CAR)).toBeGreaterThan(0.5);
});

test('a second click on one spot changes nothing', async () => {
  const { imagery, image } = await sceneOf(withBoxes(SIZE, [CAR]));
  const guessAmong = (neighbours: Mark[]) => guessBox(imagery, image, clickOn(CAR), neighbours, NOTHING);
  expect(await guessAmong([clickOn(CAR), clickOn(CAR)])).toEqual(await guessAmong([]));
});

test('the boxes of a drawn harbour overlap the truth, in the order of the marks', async () => {
  const [{ objects, draw }] = sampleScenes();
  const { imagery, image } = await sceneOf(draw());
  const marks = objects.map(({ click, className }) => ({ click, classId: className }));
  const [guesses, none] = await guessesOf(imagery, [
    { image, marks, drawn: [] },
    { image, marks: [], drawn: [] },
  ]);
  expect(mean(objects, ({ box }, i) => iou(box, guesses[i].box))).toBeGreaterThan(0.7);
  expect(none).toEqual([]);
});

describe.each([
  ['an object', () => withBoxes(SIZE, [CAR])],
  ['flat ground', () => ({ ...SIZE, data: blankPixels(SIZE).data.fill(255) })],
  ['nodata', () => blankPixels(SIZE)],
  ['an image of one pixel', () => withBoxes({ width: 1, height: 1 }, [])],
])('on %s, boxes and doubts are finite', (_, draw) => {
  test.each([
    ['one click', [clickAt(120, 100)]],
    ['two clicks on one spot', [clickAt(120, 100), clickAt(120, 100)]],
    ['clicks on the border and past it', [clickAt(0, 0), clickAt(240, 100), clickAt(-900, 50)]],
    ['an upright box with no area', [{ ...clickAt(9, 9), upright: { x: 9, y: 9, width: 0, height: 0 } }]],
  ])('for %s', async (_, marks) => {
    const { imagery, image } = await sceneOf(draw());
    const [guesses] = await guessesOf(imagery, [{ image, marks, drawn: [] }]);
    expect(guesses).toHaveLength(marks.length);
    for (const { box, doubt } of guesses) {
      expect(Object.values(box).every(Number.isFinite)).toBe(true);
      expect(Math.min(box.w, box.h, doubt)).toBeGreaterThan(0);
      expect(doubt).toBeLessThanOrEqual(1);
    }
  });
});
