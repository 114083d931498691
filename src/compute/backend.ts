import { provideTensorflow, provideWasm, provideWebGpu } from '#platform';
import * as tf from '@tensorflow/tfjs';
import type { ByteStore } from '../host/host';

export type BackendName = 'webgpu' | 'webgpu-stock' | 'wasm' | 'tensorflow';

export interface BackendInfo {
  name: BackendName;
  adapter?: string;
  /** The arithmetic runs on the CPU. */
  software: boolean;
}

/** Makes a backend current. Throws an `InputError` when the one asked for cannot start. */
export async function startBackend(choice: BackendName | 'auto', _cache: ByteStore): Promise<BackendInfo> {
  const name = choice === 'auto' ? 'tensorflow' : choice;
  if (name === 'tensorflow') provideTensorflow();
  else if (name === 'wasm') await provideWasm();
  else await provideWebGpu().then(() => import('@tensorflow/tfjs-backend-webgpu'));
  await tf.setBackend(name === 'webgpu-stock' ? 'webgpu' : name);
  return { name, software: true };
}
