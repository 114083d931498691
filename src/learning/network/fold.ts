import { BATCH_NORM_EPSILON } from '../../compute/epsilon';

export interface Folded {
  /** [size, size, in, out] */
  filter: Float32Array;
  bias: Float32Array;
}

/** The convolution with a bias that equals a convolution and then batch normalisation by fixed statistics. */
export function foldNorm(part: (name: 'filter' | 'gain' | 'bias' | 'mean' | 'variance') => Float32Array): Folded {
  const [mean, variance] = [part('mean'), part('variance')];
  const scale = part('gain').map((gain, i) => gain / Math.sqrt(variance[i] + BATCH_NORM_EPSILON));
  return {
    filter: part('filter').map((weight, i) => weight * scale[i % scale.length]),
    bias: part('bias').map((bias, i) => bias - mean[i] * scale[i]),
  };
}
