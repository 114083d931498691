import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { decodeModel, encodeModel } from './model-file';
import { conv, output } from './network/description';
import { Weights } from './network/weights';
import { encodeTensors } from './safetensors';
import { cellRows } from './soodpp/cells';
import { CLASSES, detectorNetwork } from './soodpp/network';
import { noisyDetector } from './testing/detectors';
import { VERSION_1, withHeader } from './testing/model-files';
import { tryMutatedModels } from './testing/model-mutation';

const open = (bytes) => decodeModel(bytes, 'a.pinbox');

test('a checkpoint comes back as it was, with its optimiser and with names of any kind', () => {
  const model = noisyDetector(detectorNetwork(2), { classNames: ['__proto__', '<b>"船'], share: 0.5 });
  model.values.set('moment/0', Float32Array.of(1e-30, -2));
  const { values, ...description } = open(encodeModel(model));
  expect({ ...description, values: model.values }).toEqual(model);
  expect([...values.keys()]).toEqual([...model.values.keys()]);
  for (const [name, { buffer }] of values)
    expect(Buffer.from(buffer).equals(Buffer.from(model.values.get(name).buffer))).toBe(true);
});

test('a file of version 1 opens', () => {
  const model = open(VERSION_1);
  expect(model).toMatchObject({
    kind: 'detector',
    classNames: ['car', '船'],
    scales: [1, 0.4],
    thresholds: [0.25, 0.5],
  });
  expect([...model.values.get('classes.filter')]).toEqual([0.125, 0.25, 0.375, 0.5]);
});

test.each([
  [
    'is newer',
    withHeader((json) => json.replace('"pinbox_version":"1"', '"pinbox_version":"2"')),
    'was made by a newer Pinbox',
  ],
  ['is empty', new Uint8Array(), 'is not a Pinbox model'],
  ['is text', Buffer.from('name,x,y{\n1,2,3'), 'is not a Pinbox model'],
  ['holds other weights', encodeTensors({ format: 'pt' }, []), 'is not a Pinbox model'],
  ['ends in its header', VERSION_1.subarray(0, 100), 'is a damaged model (it is cut short)'],
  ['ends in its numbers', VERSION_1.subarray(0, -1), 'is a damaged model (it is cut short)'],
  [
    'holds a NaN',
    Buffer.from(VERSION_1).fill(0xff, VERSION_1.length - 4),
    'is a damaged model ("classes.bias" holds something',
  ],
])('a file that %s is refused by name', (_, bytes, reason) => {
  expect(() => open(bytes)).toThrow(`a.pinbox: ${reason}`);
});

const halvings = (count) => Array.from({ length: count }, (_, i) => conv(`down${i}`, 2, { stride: 2 }));
const detector = (layers, fields = {}, inputChannels = 4) => noisyDetector({ inputChannels, layers }, fields);
const HEADS = [output('boxes', CLASSES, 'down2'), output('classes', 2, 'down2')];
const SOUND = [...halvings(3), ...HEADS];

test.each([
  [detector([...halvings(3), HEADS[1]]), 'no layer "boxes"'],
  [detector([...halvings(3), output('boxes', 5), HEADS[1]]), 'no layer "boxes" with 10 channels'],
  [detector([...halvings(3), HEADS[0], output('classes', 2, 'down1')]), '"classes" with 2 channels at stride 8'],
  [detector(SOUND, { classNames: ['car'], thresholds: [0.5] }), '"classes" with 1 channels'],
  [detector(SOUND, { classNames: ['car', 'car'] }), 'two classes have one name'],
  [detector(SOUND, { thresholds: [0.5] }), 'one threshold for each class'],
  [detector(SOUND, { scales: [0] }), 'scales.0'],
  [detector(SOUND, { values: new Map() }), '"down0.filter" is missing'],
  [detector(SOUND, {}, 3), 'four channels'],
  [detector([...halvings(5), ...HEADS]), 'a stride over 16'],
  [detector([...SOUND, HEADS[0]]), 'two layers have one name'],
])('a detector that could not be run is refused (%#)', (model, reason) => {
  expect(() => open(encodeModel(model))).toThrow(reason);
});

test('a damaged file gives a clear error, or a detector that runs', async () => {
  await tf.setBackend('cpu');
  const opened = tryMutatedModels(600);
  expect(opened.length).toBeGreaterThan(30);
  expect(opened.length).toBeLessThan(300);
  for (const { networks, values, classNames } of opened) {
    const rows = cellRows(networks[0], new Weights(networks, values), tf.ones([1, 32, 32, 4]), 'use');
    expect(rows.shape).toEqual([16, CLASSES + classNames.length]);
  }
});
