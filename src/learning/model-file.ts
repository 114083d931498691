/** Models and checkpoints as safetensors files, with Pinbox's own description in the metadata. No TensorFlow.js here. */
import * as z from 'zod';
import { InputError } from '../host/input-error';
import { BACKBONE_NAMES } from './backbone/names';
import { networkSchema, sizedLayers, tensorShapes } from './network/description';
import { countOf, encodeTensors, faultOf, openTensors } from './safetensors';
import { CLASSES, STRIDE } from './soodpp/network';

export const MODEL_VERSION = 1;

/** The sides of the tiles that a detector is run on are multiples of this. */
const COARSEST_STRIDE = 16;

const common = {
  method: z.string(),
  classNames: z.array(z.string()).min(1),
  steps: z.int().nonnegative(),
  networks: z.array(networkSchema).min(1).max(16),
  /** Where its frozen layers came from. The file holds them too, so it needs no download. */
  backbone: z.enum(BACKBONE_NAMES).optional(),
  /** Only in a checkpoint, which also holds the optimiser: how much of the run is done. */
  share: z.number().min(0).max(1).optional(),
};

const descriptionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('labeller'), ...common }),
  z.object({
    kind: z.literal('detector'),
    ...common,
    /** Network pixels per image pixel, falling: the pyramid that the detector looks at. */
    scales: z.array(z.number().min(1e-4).max(8)).min(1).max(16),
    /** The ground size of an image pixel that `scales` assume, where the training images had one. */
    metresPerPixel: z.number().positive().optional(),
    thresholds: z.array(z.number().min(0).max(1)),
  }),
]);

export type ModelDescription = z.infer<typeof descriptionSchema>;
export type Model<Kind = ModelDescription['kind']> = Extract<ModelDescription, { kind: Kind }> & {
  values: Map<string, Float32Array>;
};

const shapesOf = ({ networks }: ModelDescription) => networks.flatMap(sizedLayers).flatMap(tensorShapes);

export function encodeModel({ values, ...description }: Model): Uint8Array<ArrayBuffer> {
  const shapes = new Map(shapesOf(description));
  return encodeTensors(
    { pinbox_version: String(MODEL_VERSION), pinbox: JSON.stringify(description) },
    [...values].map(([name, values]) => [name, { shape: shapes.get(name) ?? [values.length], values }]),
  );
}

export function decodeModel(bytes: Uint8Array, file: string): Model {
  const refuse = (reason: string) => new InputError(reason, { file });
  try {
    const stored = openTensors(bytes);
    const { pinbox_version: version, pinbox = '' } = stored?.metadata ?? {};
    if (Number(version) > MODEL_VERSION) throw refuse('was made by a newer Pinbox. Update to open it.');
    if (!stored || version !== String(MODEL_VERSION)) throw refuse('is not a Pinbox model.');
    const description = descriptionSchema.parse(JSON.parse(pinbox));
    const model = { ...description, values: new Map(stored.names.map((name) => [name, stored.read(name).values])) };
    checkValues(model);
    if (model.kind === 'detector') checkDetector(model);
    return model;
  } catch (error) {
    throw error instanceof InputError ? error : refuse(`is a damaged model (${faultOf(error)}).`);
  }
}

function checkValues(model: Model): void {
  const names = model.networks.flatMap(({ layers }) => layers.map(({ name }) => name));
  if (new Set(names).size < names.length) throw new Error('two layers have one name');
  for (const [name, shape] of shapesOf(model)) {
    const values = model.values.get(name);
    if (values?.length !== countOf(shape)) throw new Error(`"${name}" is missing, or has the wrong length`);
    if (name.endsWith('.variance') && values.some((value) => value < 0)) throw new Error(`"${name}" is negative`);
  }
}

/** What `Finder` and the ONNX export take for granted. */
function checkDetector({ networks, classNames, thresholds }: Model<'detector'>): void {
  if (new Set(classNames).size < classNames.length) throw new Error('two classes have one name');
  if (thresholds.length !== classNames.length) throw new Error('it does not have one threshold for each class');
  if (networks.length > 1 || networks[0].inputChannels !== 4) throw new Error('it is not one network of four channels');
  const layers = sizedLayers(networks[0]);
  if (layers.some(({ scale }) => scale > COARSEST_STRIDE)) throw new Error(`it has a stride over ${COARSEST_STRIDE}`);
  for (const [name, channels] of Object.entries({ boxes: CLASSES, classes: classNames.length })) {
    if (!layers.some((layer) => layer.name === name && layer.channels === channels && layer.scale === STRIDE))
      throw new Error(`it has no layer "${name}" with ${channels} channels at stride ${STRIDE}`);
  }
}
