/**
 * The stem and the first two stages of a ResNet (He et al. 2016), frozen, with timm's names. They take colours of about
 * zero mean and unit deviation, as ImageNet's normalisation gives, and ignore the fourth channel.
 */
import { conv, type ConvLayer, type Layer } from '../network/description';
import type { BackboneName } from './names';

/** Of each convolution in a block: its size, and its channels as a multiple of the stage's width. */
const BASIC = [
  { size: 3, widening: 1 },
  { size: 3, widening: 1 },
];
const BOTTLENECK = [
  { size: 1, widening: 1 },
  { size: 3, widening: 1 },
  { size: 1, widening: 4 },
];
const DESIGNS = { resnet18: { block: BASIC, depths: [2, 2] }, resnet50: { block: BOTTLENECK, depths: [3, 4] } };

const STEM_CHANNELS = 64;

export interface Trunk {
  layers: Layer[];
  /** The names of the layers that end the stages at strides 4 and 8. */
  stages: string[];
}

const frozen = (name: string, channels: number, rest: Partial<ConvLayer>) =>
  conv(name, channels, { frozen: true, then: 'relu', ...rest });

export function resNet(name: BackboneName): Trunk {
  const { block, depths } = DESIGNS[name];
  const layers: Layer[] = [frozen('conv1', STEM_CHANNELS, { size: 7, stride: 2 }), { op: 'pool', name: 'maxpool' }];
  let input = { name: 'maxpool', channels: STEM_CHANNELS };

  function addBlock(name: string, width: number, stride: number): void {
    const strided = block.findIndex(({ size }) => size === 3);
    const body = block.map(({ size, widening }, i) =>
      frozen(`${name}.conv${i + 1}`, widening * width, {
        size,
        stride: i === strided ? stride : 1,
        then: i < block.length - 1 ? 'relu' : 'nothing',
      }),
    );
    const { name: from, channels } = body[body.length - 1];
    // "Same" padding centres a strided 3 × 3 on the odd cells. A 1 × 1 would read the even ones, so it is padded to 2 × 2.
    const shortcut = frozen(`${name}.downsample.0`, channels, {
      from: input.name,
      size: stride,
      stride,
      then: 'nothing',
    });
    const reshapes = channels !== input.channels;
    layers.push(...body, ...(reshapes ? [shortcut] : []));
    layers.push({ op: 'add', name, from, shortcut: reshapes ? shortcut.name : input.name });
    input = { name, channels };
  }

  const stages = depths.map((depth, stage) => {
    for (let i = 0; i < depth; i++) addBlock(`layer${stage + 1}.${i}`, STEM_CHANNELS << stage, stage && !i ? 2 : 1);
    return input.name;
  });
  return { layers, stages };
}
