/** Rotated FCOS at the size of a tab: one level at stride 8, and one tower for all outputs. */
import { CODE_NUMBERS, type CodeUnits } from '../box-code';
import { conv, type Network, output } from '../network/description';
import { SMALL_TRUNK } from '../network/trunk';
import { type Colouring, levels } from '../sampling/colour';

export const STRIDE = 8;

/** A training crop's side in pixels, and in cells. */
export const CROP = 128;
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

export const detectorNetwork = (classes: number): Network => ({
  inputChannels: 4,
  layers: [
    ...SMALL_TRUNK,
    conv('down16', 96, { stride: 2 }),
    conv('body16a', 96),
    conv('body16b', 96),
    conv('narrow16', 64, { size: 1 }),
    { op: 'merge', name: 'pyramid', fine: 'body8' },
    conv('tower1', 64),
    conv('tower2', 64),
    output('boxes', CLASSES, 'tower2'),
    output('classes', classes, 'tower2'),
  ],
});
