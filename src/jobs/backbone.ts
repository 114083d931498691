/** Finds the ImageNet backbone of a run. This file loads no TensorFlow.js. */
import { InputError } from '../host/input-error';
import { fetchBackbone } from '../learning/backbone/download';
import { BACKBONES } from '../learning/backbone/names';
import type { Backbone } from '../learning/backbone/read';
import type { Model } from '../learning/model-file';
import type { JobContext } from './context';
import type { JobEvent } from './events';
import type { RunOptions } from './options';

export { readBackbone } from '../learning/backbone/read';

/** A model to go on from brings its own. Nothing when none is wanted, or after a stop. */
export async function* backboneFor(
  { cache, stop }: JobContext,
  { backbone }: RunOptions,
  earlier: Model | undefined,
): AsyncGenerator<JobEvent, Backbone | undefined> {
  if (earlier && backbone && earlier.backbone !== backbone.name)
    throw new InputError(`The model to go on from was not made with ${BACKBONES[backbone.name].title}.`);
  if (earlier) return earlier.backbone && { name: earlier.backbone, values: earlier.values };
  if (!backbone) return undefined;
  const { name, values } = backbone;
  if (values) return { name, values };

  const activity = `Downloading ${BACKBONES[name].title}`;
  return yield* fetchBackbone(name, cache, stop, (share): JobEvent => ({
    type: 'progress',
    part: 'prepare',
    activity,
    share,
  }));
}
