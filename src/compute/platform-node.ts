import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import util from 'node:util';

export { asGraph } from './tensorflow/replay';

export const WASM_MUST_BE_FASTER_BY = 1;

/** Chromium and Chrome bring SwiftShader, a Vulkan driver that needs no GPU. */
const SWIFTSHADER_MANIFESTS = ['/usr/lib/chromium', '/usr/lib64/chromium-browser', '/opt/google/chrome'].map(
  (folder) => `${folder}/vk_swiftshader_icd.json`,
);

/** Through Dawn. It also sets the globals that TensorFlow.js expects of a browser. */
export async function findAdapter(): Promise<GPUAdapter | null> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  const request = () => {
    const gpu = create([]);
    Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: 'Node.js' }, configurable: true });
    return gpu.requestAdapter({ powerPreference: 'high-performance' });
  };
  const adapter = await request();
  const swiftShader = SWIFTSHADER_MANIFESTS.find(existsSync);
  if (adapter || !swiftShader) return adapter;
  process.env.VK_DRIVER_FILES = swiftShader;
  return request();
}

export async function provideWasm(): Promise<void> {
  await import('@tensorflow/tfjs-backend-wasm');
}

export function provideTensorflow(): void {
  // oneDNN doubles the speed of convolutions, and TensorFlow turns it on by itself only on Intel processors.
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '1';
  // tfjs-node 4.22 calls these for every op. Node has removed the first, and warns of the second.
  Object.assign(util, {
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
    isArray: Array.isArray,
  });
  // It announces, op by op, that it replaces what is already registered.
  const { warn } = console;
  console.warn = () => {};
  try {
    createRequire(import.meta.url)('@tensorflow/tfjs-node');
  } finally {
    console.warn = warn;
  }
}
