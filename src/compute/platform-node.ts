import { createRequire } from 'node:module';

/** Makes `navigator.gpu` available, through Dawn. */
export async function provideWebGpu(): Promise<void> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu: create([]) }, configurable: true });
}

export async function provideWasm(): Promise<void> {
  await import('@tensorflow/tfjs-backend-wasm');
}

export function provideTensorflow(): void {
  // oneDNN doubles the speed of convolutions, and TensorFlow turns it on by itself only on Intel processors.
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '1';
  // It announces, op by op, that it replaces what is already registered.
  const { warn } = console;
  console.warn = () => {};
  try {
    createRequire(import.meta.url)('@tensorflow/tfjs-node');
  } finally {
    console.warn = warn;
  }
}
