/** The network and the values that training starts from: fresh ones, ImageNet's, or those of an earlier model. */
import type { Backbone } from '../backbone/read';
import type { Model } from '../model-file';
import type { Network } from '../network/description';
import { initialValues, RARE, type Values } from '../network/weights';
import type { Random } from '../random';
import { detectorNetwork } from './network';

export interface Origin {
  backbone?: Backbone;
  earlier?: Model;
}

/** With a checkpoint, the values include the teacher's and the optimiser's. */
export function startingPoint(
  classNames: string[],
  { backbone, earlier }: Origin,
  random: Random,
): { network: Network; values: Values } {
  const usual = earlier?.networks[0] ?? detectorNetwork(classNames.length, backbone?.name);
  const layers = usual.layers.map((layer) =>
    layer.name === 'classes' ? { ...layer, channels: classNames.length } : layer,
  );
  const network = { ...usual, layers };
  const fresh = initialValues([network], random, { classes: RARE });
  const values = new Map([...(backbone?.values ?? []), ...fresh]);
  if (!earlier) return { network, values };

  // A class keeps what it has learnt, wherever it now stands in the list. A new one starts afresh.
  const were = classNames.map((name) => earlier.classNames.indexOf(name));
  const byClass = (old: Float32Array, blank: Float32Array) =>
    blank.map((value, at) => {
      const was = were[at % were.length];
      return was < 0 ? value : old[Math.floor(at / were.length) * earlier.classNames.length + was];
    });
  for (const [name, old] of earlier.values) {
    const blank = fresh.get(name.replace('teacher/', ''));
    values.set(name, blank && /(^|\/)classes\./.test(name) ? byClass(old, blank) : old);
  }
  return { network, values };
}
