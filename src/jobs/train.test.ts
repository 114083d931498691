import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { iou } from '../geometry/overlap';
import { paste } from '../imagery/pixels';
import { added, updated } from '../project/edit';
import { detect } from './detect';
import { eventsOf, imageryOf, sampleContext, SCENES } from './testing/sample';
import { train } from './train';

const run = (context, options, onEvent) =>
  eventsOf(train(context, { method: 'sood++', effort: 'quick', seed: 1, settings: {}, ...options }), onEvent);

let trained;
let readWhileTraining;
beforeAll(async () => {
  const context = {
    ...sampleContext(['finished', 'finished', 'held out', 'unlabelled']),
    watch: () => ({ teacher: true }),
  };
  const noteReads = (event) => event.type === 'model' && (readWhileTraining = new Set(context.imagery.reads));
  trained = await run(context, { steps: 90, settings: { 'burn-in': '0.92' } }, noteReads);
}, 300_000);

test('it learns to find the objects of a held-out picture', () => {
  expect(trained.scores.at(-1).scores.against).toBe('boxes');
  expect(trained.scores.at(-1).scores.mAP50).toBeGreaterThan(0.3);
  expect(readWhileTraining).toContain('3');
});

test("the plan that is shown moves the masses of the step's own scores", () => {
  const { cells, transport } = trained.view.at(-1).view;
  const total = cells.reduce((sum, { teacherScore }) => sum + Math.exp(teacherScore), 0);
  const firstRow = transport.plan.subarray(0, cells.length).reduce((a, b) => a + b);
  expect(firstRow).toBeCloseTo(Math.exp(cells[0].teacherScore) / total, 5);
});

test('an object on a seam of tiles or of sections comes out once, as it does alone', async () => {
  // The sections of a 2,304 px image meet at 2,048 px, in the middle of the picture that is put there.
  const context = sampleContext(['unlabelled']);
  const [picture, wide] = [SCENES[5].draw(), { width: 2304, height: 512, data: new Uint8ClampedArray(2304 * 512 * 4) }];
  paste(wide, picture, 1792, 0);
  context.project.apply([added({ ...context.project.images()[0], id: 'wide', width: 2304 })]);
  const imagery = imageryOf((id) => (id === 'wide' ? wide : picture));
  const found = async (imageId) => {
    const events = await eventsOf(
      detect({ ...context, imagery }, { model: trained.model[0].bytes, parts: [{ imageId }] }),
    );
    return events.detections.flatMap(({ detections }) => detections);
  };
  const [alone, across] = [await found('0'), await found('wide')];
  expect(Math.abs(across.length - alone.length)).toBeLessThan(0.25 * alone.length);
  expect(across.filter(({ box }) => Math.abs(box.cx - 2048) < 40).length).toBeGreaterThan(0);
  const twins = across.filter((a) =>
    across.some((b) => a !== b && a.className === b.className && iou(a.box, b.box) > 0.3),
  );
  expect(twins).toEqual([]);
});

test('no held-out pixel is read before the model is made, and no tensor is left', async () => {
  const context = sampleContext(['finished', 'held out', 'unlabelled']);
  const tensors = tf.memory().numTensors;
  let read;
  await run(
    context,
    { steps: 2, settings: { 'burn-in': '0.5' } },
    (event) => event.type === 'model' && (read = new Set(context.imagery.reads)),
  );
  expect(read).toEqual(new Set(['0', '2']));
  expect(tf.memory().numTensors).toBe(tensors);
});

test('one labelled picture with no unlabelled ones trains, also on from a model with fewer classes', async () => {
  const context = sampleContext(['finished']);
  context.project.apply([added({ kind: 'class', id: 'new', name: 'buoy', order: 9, colour: '#ffffff' })]);
  const { model, losses } = await run(context, { steps: 2, from: trained.model[0].bytes });
  expect(model[0].info.classNames).toEqual(['car', 'boat', 'buoy']);
  expect(losses[0].losses.box).toBeLessThan(0.7 * trained.losses[0].losses.box);
});

test('a stop before the first step gives no model to replace the last one', async () => {
  const context = sampleContext(['finished']);
  const stopped = run(context, {}, ({ type }) => type === 'plan' && context.stopping.abort());
  await expect(stopped).rejects.toThrow(/no detector to keep/);
});

test('it says what is missing', async () => {
  await expect(run(sampleContext(['unlabelled']), {})).rejects.toThrow(/no object to learn from/);
  const context = sampleContext(['finished']);
  context.project.apply([updated(context.project.images()[0], { finished: [] })]);
  await expect(run(context, {})).rejects.toThrow(/No ground is finished/);
});
