/** Added to batch normalisation's variance, as in PyTorch. It stands alone so that it loads no TensorFlow.js. */
export const BATCH_NORM_EPSILON = 1e-5;
