import * as tf from '@tensorflow/tfjs';
import plainUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url';
import simdUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import type { asGraph as nodeAsGraph } from './tensorflow/replay';

/** wasm has one thread, where a software adapter has every core, so a narrow lead on a busy machine may not last. */
export const WASM_MUST_BE_FASTER_BY = 2;

export async function findAdapter(): Promise<GPUAdapter | null> {
  return 'gpu' in navigator ? navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }) : null;
}

export async function provideWasm(): Promise<void> {
  const { setWasmPaths } = await import('@tensorflow/tfjs-backend-wasm');
  // Threads need headers that a static host may not send, and a script from a blob, which the content policy forbids.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  setWasmPaths({
    'tfjs-backend-wasm.wasm': plainUrl,
    'tfjs-backend-wasm-simd.wasm': simdUrl,
    'tfjs-backend-wasm-threaded-simd.wasm': simdUrl,
  });
}

/** Only the `tensorflow` backend runs graphs. */
export const asGraph = undefined as typeof nodeAsGraph | undefined;

export function provideTensorflow(): void {
  throw new Error('it runs only on the command line');
}
