import * as tf from '@tensorflow/tfjs';
import { mean } from 'd3-array';
import { expect, test, vi } from 'vitest';
import { PatchPool } from '../compute/patch-pool';
import { boundsOf } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { updated } from '../project/edit';
import { label } from './label';
import { eventsOf, sampleContext, SCENES } from './testing/sample';

const run = (context, options, onEvent) =>
  eventsOf(label(context, { effort: 'quick', seed: 1, settings: {}, ...options }), onEvent);
const lastBoxes = ({ boxes }) => new Map(boxes.flatMap((event) => event.boxes).map((record) => [record.id, record]));
const meanIou = (events) =>
  mean(lastBoxes(events).values(), ({ id, box }) => iou(box, SCENES[0].objects[id.split('-')[1]].box));

test('fit lowers its loss, keeps what it learnt at a stop, leaks nothing, and then answers a new click', async () => {
  const context = sampleContext(['finished'], ({ click }, i) => i % 3 === 0 && { click });
  const tensors = tf.memory().numTensors;
  const stopLate = (event) => event.type === 'losses' && event.step >= 30 && context.stopping.abort();
  const events = await run(context, { method: 'fit', steps: 300 }, stopLate);
  expect(events.losses.at(-1).step).toBeLessThan(60);
  expect(events.losses.at(-1).losses.total).toBeLessThan(0.85 * events.losses[0].losses.total);
  expect(meanIou(events)).toBeGreaterThan(0.65);
  expect(tf.memory().numTensors).toBe(tensors);

  const fresh = sampleContext(['finished'], ({ click }) => ({ click }));
  const answered = await run(fresh, { method: 'fit', steps: 0, from: events.model[0].bytes, objectIds: ['0-1'] });
  expect([...lastBoxes(answered).values()]).toMatchObject([{ id: '0-1', source: 'fit' }]);
  expect(meanIou(answered)).toBeGreaterThan(0.5);
});

test.each(['fit', 'pointobb'])(
  '%s gives finite boxes for two clicks on one spot and one on the border',
  async (method) => {
    const clicks = [
      { x: 200, y: 200 },
      { x: 200, y: 200 },
      { x: 0, y: 512 },
    ];
    const events = await run(
      sampleContext(['finished'], (_, i) => clicks[i] && { click: clicks[i] }),
      { method, steps: 2 },
    );
    const sound = ({ box, doubt }) =>
      Object.values(box).every(Number.isFinite) && box.w > 0 && box.h > 0 && doubt >= 0 && doubt <= 1;
    expect([...lastBoxes(events).values()].map(sound)).toEqual([true, true, true]);
  },
);

test('a PointOBB that was stopped before it learnt angles gives the same boxes from its file', async () => {
  const clicked = () => sampleContext(['finished'], ({ click }, i) => i < 2 && { click });
  const options = { method: 'pointobb', settings: { 'angle-steps': '0' } };
  const context = clicked();
  const stopped = await run(
    context,
    { ...options, steps: 100 },
    ({ type }) => type === 'losses' && context.stopping.abort(),
  );
  const reopened = await run(clicked(), { ...options, steps: 0, from: stopped.model[0].bytes });
  expect([...lastBoxes(stopped).values()].map(({ source }) => source)).toEqual(['pointobb', 'pointobb']);
  expect(lastBoxes(reopened)).toEqual(lastBoxes(stopped));
});

test.each(['fit', 'pointobb'])('%s frees its patches when an image cannot be read for them', async (method) => {
  // Drawn boxes need no guess, so the first read is the labeller's.
  const context = sampleContext(['finished'], ({ box }, i) => i < 2 && { box });
  const imagery = { read: () => Promise.reject(new Error('The image is gone.')) };
  const freed = vi.spyOn(PatchPool.prototype, 'dispose');
  await expect(run({ ...context, imagery }, { method, steps: 2 })).rejects.toThrow('The image is gone.');
  expect(freed).toHaveBeenCalledOnce();
  freed.mockRestore();
});

test("a drawn box gets no machine box, and an upright one becomes the oriented box's hull", async () => {
  const context = sampleContext(['finished'], ({ box }, i) => [{ box }, { upright: boundsOf(box) }][i]);
  const events = await run(context, { method: 'fit', steps: 2 });
  expect([...lastBoxes(events).keys()]).toEqual(['0-1']);
  const [hull, drawn] = [lastBoxes(events).get('0-1').box, SCENES[0].objects[1].box].map(boundsOf);
  expect([hull.width / drawn.width, hull.height / drawn.height]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
});

test('a held-out object is looked at, and gets the box that it would get elsewhere', async () => {
  const boxesOn = async (role) =>
    lastBoxes(
      await run(
        sampleContext([role], ({ click }, i) => i < 2 && { click }),
        { method: 'pointobb', steps: 0 },
      ),
    );
  expect(await boxesOn('held out')).toEqual(await boxesOn('finished'));
});

test('held-out boxes do not sway the guesses on other images', async () => {
  const guessesWith = async (stretch) => {
    const context = sampleContext(['finished', 'held out'], ({ click }, i) => i < 4 && { click });
    const drawn = (object, i) => {
      const { box } = SCENES[1].objects[i];
      return updated(object, { box: { ...box, w: stretch * box.w, h: stretch * box.h } });
    };
    context.project.apply(context.project.objectsOn('1').map(drawn));
    return lastBoxes(await run(context, { method: 'guess' }));
  };
  expect(await guessesWith(3)).toEqual(await guessesWith(1));
});

test("a stop before the first step keeps the guesses, and gives no untrained network's boxes or model", async () => {
  const context = sampleContext(['finished'], ({ click }, i) => i < 2 && { click });
  const events = await run(context, { method: 'fit' }, ({ type }) => type === 'plan' && context.stopping.abort());
  expect([...lastBoxes(events).values()].map(({ source }) => source)).toEqual(['guess', 'guess']);
  expect(events.model).toBeUndefined();
});
