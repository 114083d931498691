import { LRUCache } from 'lru-cache';
import type { Dispatch } from '../compiler/compile';

/** Enough for every step of a few jobs, so that a second start compiles nothing. */
const MOST_PIPELINES = 2000;

const caches = new WeakMap<GPUDevice, LRUCache<string, GPUComputePipeline>>();

function cacheOf(device: GPUDevice) {
  if (!caches.has(device)) caches.set(device, new LRUCache({ max: MOST_PIPELINES }));
  return caches.get(device)!;
}

const describe = (device: GPUDevice, { name, code }: Dispatch): GPUComputePipelineDescriptor => ({
  label: name,
  layout: 'auto',
  compute: { module: device.createShaderModule({ label: name, code }) },
});

export function pipelineFor(device: GPUDevice, dispatch: Dispatch): GPUComputePipeline {
  const cache = cacheOf(device);
  if (!cache.has(dispatch.code)) cache.set(dispatch.code, device.createComputePipeline(describe(device, dispatch)));
  return cache.get(dispatch.code)!;
}

/** Compiles side by side, and without holding up the thread that draws the page. */
export async function compileAhead(device: GPUDevice, dispatches: Dispatch[]): Promise<void> {
  const cache = cacheOf(device);
  const missing = new Map(
    dispatches.filter(({ code }) => !cache.has(code)).map((dispatch) => [dispatch.code, dispatch]),
  );
  await Promise.all(
    [...missing].map(async ([code, dispatch]) =>
      cache.set(code, await device.createComputePipelineAsync(describe(device, dispatch))),
    ),
  );
}
