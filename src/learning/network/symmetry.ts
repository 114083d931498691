/**
 * Seen from above, nothing has an upright. So filters come in sets of four, each a quarter turn of the last (group
 * convolution: Cohen and Welling, 2016), and what is learnt at one heading holds at all four. The network is stored and
 * run as a plain one: its filters start tied, and stay so because they get the sum of their gradients.
 */
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import type { SizedLayer } from './description';

/** For each axis of a tensor, where a quarter turn takes each index. */
export type Turn = number[][];

/** The first eighth of the channels answer to what has no heading, such as colour. The others move round in fours. */
function channelTurn(channels: number): number[] {
  const still = 4 * Math.ceil(channels / 32);
  return range(channels).map((channel) => (channel < still ? channel : (channel & ~3) + ((channel + 1) & 3)));
}

/** A filter is seen as [taps, inputs, outputs]. */
export function turnOf({ size, inputChannels, channels }: SizedLayer, rank: number): Turn {
  if (rank === 1) return [channelTurn(channels)];
  const taps = range(size * size).map((tap) => (tap % size) * size + size - 1 - Math.floor(tap / size));
  return [taps, channelTurn(inputChannels), channelTurn(channels)];
}

/** The sum of a tensor's four turns. */
export function sumOfTurns(x: tf.Tensor, turn: Turn): tf.Tensor {
  const turned = (y: tf.Tensor, by: Turn) => by.reduce((z, order, axis) => z.gather(order, axis), y);
  const flat = x.reshape(turn.map(({ length }) => length));
  const halfTurn = turn.map((order) => order.map((index) => order[index]));
  const half = flat.add(turned(flat, halfTurn));
  return half.add(turned(half, turn)).reshape(x.shape);
}

/** Each number becomes the first of those that it turns into. */
export function tiedValues(values: Float32Array, turn: Turn): Float32Array {
  const turned = turn.reduce((outer, order) => outer.flatMap((i) => order.map((j) => i * order.length + j)));
  return values.map((_, i) => values[Math.min(i, turned[i], turned[turned[i]], turned[turned[turned[i]]])]);
}
