import { fromBinary } from '@bufbuild/protobuf';
import { mean } from 'd3-array';
import { ModelProtoSchema } from 'onnx-buf';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { memoryStore } from '../../compute/testing/backends';
import { sampleScenes } from '../../imagery/sample';
import { opened } from '../../imagery/testing/files';
import { exportModel } from '../../jobs/export-model';
import { Project } from '../../project/project';
import { anImage } from '../../project/testing/records';
import { encodeModel } from '../model-file';
import { conv, output } from '../network/description';
import { Random } from '../random';
import { NEAR } from '../soodpp/looks';
import { CLASSES, detectorNetwork } from '../soodpp/network';
import { noisyDetector } from '../testing/detectors';
import { agreement, bothWays } from './testing/compare';

// At these scales each level is whole pixels and one tile, with no seams. And with colours in steps of 64,
// the pyramid of `detect` loses nothing by being rounded to bytes. The second level needs a halving first.
const SIZE = { width: 776, height: 560 };
const SCALES = [5 / 8, 3 / 8].map((scale) => scale / NEAR);

async function harbour() {
  const { data, width, height } = sampleScenes()[0].draw();
  const rgb = await sharp(data, { raw: { width, height, channels: 4 } })
    .resize(SIZE)
    .removeAlpha()
    .raw()
    .toBuffer();
  // Dithered, since the cells of flat ground would tie in NMS.
  const random = new Random(1);
  const png = sharp(
    rgb.map((value) => Math.min(255, value + random.between(0, 64)) & 0xc0),
    { raw: { ...SIZE, channels: 3 } },
  ).png();
  const { read } = await opened(await png.toBuffer());
  return {
    project: new Project([anImage('harbour', SIZE)]),
    imagery: { read: (_, window, size) => read(window, size) },
    backend: 'wasm',
    cache: memoryStore(),
    stop: new AbortController().signal,
  };
}

/** Spreads each output over the range that a trained one has: every angle, and sizes and scores past each limit. */
function lively(model, gain) {
  for (const layer of ['boxes', 'classes'])
    model.values.set(
      `${layer}.filter`,
      model.values.get(`${layer}.filter`).map((x) => gain * x),
    );
  // A box far thinner than a pixel would magnify float32's rounding, so the sides vary less.
  const boxes = model.values.get('boxes.filter');
  for (let at = 0; at < boxes.length; at += CLASSES) for (const side of [2, 3]) boxes[at + side] /= 2;
  model.values.get('boxes.bias').set([0, 0, 0.6, 0, 0, 0, 0, 0]);
  // The two classes mirror each other about the least probability, so that most cells give one detection.
  const classes = model.values.get('classes.filter');
  for (let at = 0; at < classes.length; at += 2) classes[at + 1] = -classes[at];
  model.values.get('classes.bias').fill(-3.1);
  return model;
}

const RESIDUAL = {
  inputChannels: 4,
  layers: [
    conv('stem', 8, { size: 7, stride: 2, then: 'relu' }),
    { op: 'pool', name: 'pool' },
    conv('body', 16, { stride: 2 }),
    conv('shortcut', 16, { from: 'pool', size: 2, stride: 2 }),
    { op: 'add', name: 'block', from: 'body', shortcut: 'shortcut' },
    output('boxes', CLASSES, 'block'),
    output('classes', 2, 'block'),
  ],
};

test.each([
  ['the detector', detectorNetwork(2), 4],
  ['a residual network', RESIDUAL, 12],
])('ONNX Runtime gives the boxes of detect from %s', async (_, network, gain) => {
  const model = encodeModel(lively(noisyDetector(network, { scales: SCALES }), gain));
  const { ours, theirs } = (await bothWays(await harbour(), model).next()).value;
  const share = (some, others) =>
    mean(
      some.map((one) => agreement(one, others)),
      ({ iou, scoreGap }) => Number(iou > 0.995 && scoreGap < 2e-4),
    );
  expect(ours.length).toBeGreaterThan(100);
  expect(share(ours, theirs)).toBeGreaterThan(0.99);
  expect(share(theirs, ours)).toBeGreaterThan(0.99);
});

test('the metadata keeps class names as text, for Python and for JSON', () => {
  const fields = { classNames: ['a"b\\c', "船's\n"], scales: [2, 0.5], metresPerPixel: 0.3 };
  const onnx = exportModel(encodeModel(noisyDetector(RESIDUAL, fields)), 'a.pinbox');
  const metadata = fromBinary(ModelProtoSchema, onnx).metadataProps.map(({ key, value }) => [key, value]);
  expect(Object.fromEntries(metadata)).toMatchObject({
    task: 'obb',
    names: String.raw`{0: "a\"b\\c", 1: "船's\n"}`,
    class_names: String.raw`["a\"b\\c","船's\n"]`,
    thresholds: '[0.3,0.4]',
    scales: '[2,0.5]',
    metres_per_pixel: '0.3',
  });
});

test('a labeller is refused by name', () => {
  const labeller = encodeModel(noisyDetector(RESIDUAL, { kind: 'labeller' }));
  expect(() => exportModel(labeller, 'a.pinbox')).toThrow('a.pinbox: is a labeller, but a detector is needed.');
});
