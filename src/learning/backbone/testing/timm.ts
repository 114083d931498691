import { countOf, encodeTensors } from '../../safetensors';

/** Convolutions as [name, its norm's name, out, in, size], from torchvision's definition of the two networks. */
function convolutions(name) {
  const rows = [['conv1', 'bn1', 64, 3, 7]];
  let inputs = 64;
  for (const [stage, depth] of (name === 'resnet18' ? [2, 2] : [3, 4]).entries()) {
    for (let block = 0; block < depth; block++) {
      const [at, width] = [`layer${stage + 1}.${block}`, 64 << stage];
      const body =
        name === 'resnet18'
          ? [
              [width, inputs, 3],
              [width, width, 3],
            ]
          : [
              [width, inputs, 1],
              [width, width, 3],
              [4 * width, width, 1],
            ];
      rows.push(...body.map((shape, i) => [`${at}.conv${i + 1}`, `${at}.bn${i + 1}`, ...shape]));
      const [outputs] = body.at(-1);
      if (outputs !== inputs) rows.push([`${at}.downsample.0`, `${at}.downsample.1`, outputs, inputs, 1]);
      inputs = outputs;
    }
  }
  return rows;
}

/** Between −1 and 1, with no period that matters. */
export const wave = (shape) =>
  Float32Array.from({ length: countOf(shape) }, (_, i) => ((i * i + 7 * i) % 1009) / 504 - 1);

/** A file laid out as timm's is, with made-up weights. */
export function madeUpWeights(name) {
  const tensor = (name, shape, gain, offset = 0) => [
    name,
    { shape, values: wave(shape).map((x) => offset + gain * x) },
  ];
  return encodeTensors(
    {},
    convolutions(name).flatMap(([conv, norm, outputs, inputs, size]) => [
      tensor(`${conv}.weight`, [outputs, inputs, size, size], Math.sqrt(3 / inputs) / size),
      tensor(`${norm}.weight`, [outputs], 0.3, 1),
      tensor(`${norm}.bias`, [outputs], 0.1),
      tensor(`${norm}.running_mean`, [outputs], -0.2),
      tensor(`${norm}.running_var`, [outputs], -0.5, 1),
    ]),
  );
}
