/** A detector as one ONNX graph, from plain pixels to scored boxes, laid out as Ultralytics' OBB models are. */
import type { Model } from '../model-file';
import { NEAR } from '../soodpp/looks';
import { MOST_OVERLAP } from '../soodpp/network';
import { decodeLevel } from './decoding';
import { Graph } from './graph';
import { writeNetwork } from './layers';
import { bothLooks } from './looks';
import { levelInput } from './pyramid';

const [INPUT, OUTPUT] = ['images', 'output0'];

export function detectorToOnnx(model: Model<'detector'>): Uint8Array<ArrayBuffer> {
  const { networks, values, classNames } = model;
  const scales = model.scales.map((trained) => NEAR * trained);
  const g = new Graph();
  const run = writeNetwork(g, networks[0], values);
  const levels = scales.map((_, level) =>
    decodeLevel(g, bothLooks(g, run, levelInput(g, INPUT, scales, level)), INPUT, scales, level),
  );
  g.op('Concat', levels, { axis: 2 }, OUTPUT);
  return g.encode(
    { name: INPUT, shape: ['batch', 3, 'height', 'width'] },
    { name: OUTPUT, shape: ['batch', 4 + classNames.length + 1, 'cells'] },
    metadataOf(model),
  );
}

function metadataOf({ classNames, thresholds, scales, metresPerPixel }: Model<'detector'>): Record<string, string> {
  return {
    // Ultralytics reads these, as Python literals. A JSON string is one. A stride of 1 lets any size through unscaled.
    task: 'obb',
    names: `{${classNames.map((name, i) => `${i}: ${JSON.stringify(name)}`).join(', ')}}`,
    stride: '1',
    batch: '1',
    channels: '3',
    args: "{'dynamic': True}",

    class_names: JSON.stringify(classNames),
    thresholds: JSON.stringify(thresholds),
    scales: JSON.stringify(scales),
    ...(metresPerPixel && { metres_per_pixel: String(metresPerPixel) }),
    nms_iou: String(MOST_OVERLAP),
    preprocessing:
      'RGB from 0 to 1, at the ground resolution of the training images. Do not resize or normalise: the graph does.',
    output:
      'Per cell: centre x, centre y, width and height in input pixels; a score per class; the angle in radians, clockwise.',
  };
}
