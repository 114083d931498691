import { expect, test } from 'vitest';
import { conv, output } from '../network/description';
import { Random } from '../random';
import { startingPoint } from './start';

test('a model goes on in its own network, and each class keeps its column when classes are added or reordered', () => {
  const earlier = {
    classNames: ['car', 'boat'],
    networks: [{ inputChannels: 4, layers: [conv('only', 2), output('classes', 2)] }],
    values: new Map([
      ['classes.filter', Float32Array.of(1, 2, 3, 4)],
      ['classes.bias', Float32Array.of(5, 6)],
    ]),
  };
  const { network, values } = startingPoint(['boat', 'buoy', 'car'], { earlier }, new Random(1));
  expect(network.layers.map(({ channels }) => channels)).toEqual([2, 3]);
  const silent = expect.closeTo(0, 1);
  expect([...values.get('classes.filter')]).toEqual([2, silent, 1, 4, silent, 3]);
  expect([...values.get('classes.bias')]).toEqual([6, expect.closeTo(Math.log(0.01 / 0.99)), 5]);
});
