import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { InputError } from '../host/input-error';
import { startBackend } from './backend';
import { memoryStore } from './testing/backends';
import { VARIANTS } from './webgpu/variants';

test('the kernels are timed once, and the choice is read from the cache from then on', async () => {
  const cache = memoryStore();
  const first = await startBackend('webgpu', cache);
  expect(VARIANTS[first.variant].software).toBe(first.software);
  const [key] = cache.kept.keys();
  cache.kept.set(key, new TextEncoder().encode('gpu-4x8-staged'));
  expect(await startBackend('webgpu', cache)).toEqual({ ...first, variant: 'gpu-4x8-staged' });
});

test('pinned kernels are used untimed, and unknown ones are refused', async () => {
  const cache = memoryStore();
  expect(await startBackend('webgpu', cache, 'gpu-2x8')).toMatchObject({ variant: 'gpu-2x8' });
  expect(cache.kept.size).toBe(0);
  await expect(startBackend('webgpu', cache, 'fastest')).rejects.toThrow(InputError);
});

test('auto leaves current the backend that it names', async () => {
  const { name } = await startBackend('auto', memoryStore());
  expect(tf.getBackend()).toBe(name);
});
