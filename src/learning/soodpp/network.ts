/** Rotated FCOS at the size of a tab: one level at stride 8, and one tower for all outputs. */
import type { BackboneName } from '../backbone/names';
import { resNet } from '../backbone/resnet';
import { CODE_NUMBERS, type CodeUnits } from '../box-code';
import { conv, type Layer, type Network, output } from '../network/description';
import { type Colouring, levels } from '../sampling/colour';

export const STRIDE = 8;

/** A training crop's side in pixels, and in cells. */
export const CROP = 96;
export const CROP_CELLS = CROP / STRIDE;

/** A cell's row of outputs: its box code, two logits, and then a logit per class. */
export const CENTERNESS = CODE_NUMBERS;
export const IOU = CODE_NUMBERS + 1;
export const CLASSES = CODE_NUMBERS + 2;

/** A box's centre is coded from the cell's centre. */
export const CELL_UNITS: CodeUnits = { unit: STRIDE, side: 3 * STRIDE };

/** Classes that are less likely than this give no detection. */
export const LEAST_PROBABILITY = 0.05;

/** Seen from above, two objects of a class hardly overlap. */
export const MOST_OVERLAP = 0.15;

/** From colours of 0 to 1 to the network's input. The fourth channel is `markLevel`'s. */
export const INPUT_LEVELS: Colouring = levels(4, [0.45, 0.45, 0.45]);

/** Strided filters have an even size, so that each cell is centred on the ground that it stands for, at every turn. */
const OWN_TRUNK = [
  conv('stem', 16, { stride: 2, size: 4 }),
  conv('down4', 32, { stride: 2, size: 2 }),
  conv('body4', 32),
  conv('down8', 64, { stride: 2, size: 2 }),
  conv('body8', 64),
];

const residual = (name: string, shortcut: string): Layer[] => [
  conv(`${name}a`, 96),
  conv(`${name}b`, 96),
  { op: 'add', name, shortcut },
];

const NECK: Layer[] = [
  conv('down16', 96, { stride: 2, size: 2 }),
  ...residual('body16', 'down16'),
  ...residual('deep16', 'body16'),
  conv('narrow16', 64, { size: 1 }),
  { op: 'merge', name: 'pyramid', fine: 'body8' },
  conv('tower1', 64),
  conv('tower2', 64, { size: 1 }),
];

const tied = (layer: Layer): Layer => (layer.op === 'conv' ? { ...layer, tied: true } : layer);

export const detectorNetwork = (classes: number, backbone?: BackboneName): Network => ({
  inputChannels: 4,
  layers: [
    // ImageNet's filters do not come in quarter turns, so what reads them cannot be tied.
    ...(backbone
      ? [...resNet(backbone).layers, conv('body8', 64, { size: 1 }), ...NECK]
      : [...OWN_TRUNK, ...NECK].map(tied)),
    output('boxes', CLASSES, 'tower2'),
    output('classes', classes, 'tower2'),
  ],
});
