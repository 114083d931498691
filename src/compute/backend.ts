import { findAdapter, provideTensorflow, provideWasm, WASM_MUST_BE_FASTER_BY } from '#platform';
import * as tf from '@tensorflow/tfjs';
import type { ByteStore } from '../host/host';
import { InputError, messageOf } from '../host/input-error';
import { addDetours } from './kernels/detours';
import { probe } from './probe';
import { GpuBackend } from './webgpu/gpu-backend';
import { isWorthTiming, VARIANTS, variantsFor, type VariantName } from './webgpu/variants';

export type BackendName = 'webgpu' | 'webgpu-stock' | 'wasm' | 'tensorflow';

export interface BackendInfo {
  name: BackendName;
  adapter?: string;
  /** The arithmetic runs on the CPU. */
  software: boolean;
  /** The kernels that `webgpu` chose. Variants round differently, so a run repeats exactly only with the same one. */
  variant?: VariantName;
}

/** Raise it when kernels change, so that they are timed again. */
const TIMINGS_VERSION = 6;

/**
 * Makes a backend current. Throws an `InputError` when the one asked for cannot start.
 *
 * @param pinned the variant of the WebGPU kernels to use, in place of the fastest
 */
export async function startBackend(
  choice: BackendName | 'auto',
  cache: ByteStore,
  pinned?: string,
): Promise<BackendInfo> {
  if (pinned !== undefined && !Object.hasOwn(VARIANTS, pinned)) {
    throw new InputError(`There are no kernels named ${pinned}. Choose from ${Object.keys(VARIANTS).join(', ')}.`);
  }
  const start = (name: BackendName) => STARTERS[name](cache, pinned as VariantName | undefined);
  if (choice !== 'auto') {
    return start(choice).catch((error) => {
      throw new InputError(`The ${choice} backend cannot start: ${messageOf(error).split('\n')[0]}`);
    });
  }
  const first = await start('tensorflow')
    .catch(() => start('webgpu'))
    .catch(() => start('wasm'));
  if (first.name !== 'webgpu' || !first.software) return first;
  const winner = await remember(cache, `backend/${first.adapter}`, async () => {
    const webgpu = await probe(true);
    const wasm = await start('wasm').then(
      () => probe(true),
      () => Infinity,
    );
    return wasm * WASM_MUST_BE_FASTER_BY < webgpu ? 'wasm' : 'webgpu';
  });
  return start(winner);
}

const STARTERS: Record<BackendName, (cache: ByteStore, pinned?: VariantName) => Promise<BackendInfo>> = {
  tensorflow: () => startOnCpu('tensorflow', provideTensorflow),
  wasm: () => startOnCpu('wasm', provideWasm),
  async 'webgpu-stock'() {
    const backend = await selectGpu();
    backend.variant = undefined;
    return { name: 'webgpu-stock', ...describe(backend.info) };
  },
  async webgpu(cache, pinned) {
    const backend = await selectGpu();
    const { adapter, software } = describe(backend.info);
    const variant = pinned ?? (await remember(cache, `kernels/${adapter}`, () => fastestVariant(backend, software)));
    if (!variantsFor(backend.device).includes(variant))
      throw new Error(`this adapter cannot run the kernels ${variant}`);
    backend.variant = VARIANTS[variant];
    return { name: 'webgpu', adapter, software, variant };
  },
};

async function startOnCpu(name: 'wasm' | 'tensorflow', provide: () => Promise<void> | void): Promise<BackendInfo> {
  if (!tf.findBackendFactory(name)) {
    await provide();
    addDetours(name);
  }
  await select(name);
  return { name, software: true };
}

async function select(name: string): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error('TensorFlow.js could not set it up');
}

/** Keeps one device for as long as it works. */
async function selectGpu(): Promise<GpuBackend> {
  const known = tf.engine().registry.webgpu;
  if (!(known instanceof GpuBackend) || known.failure) {
    const adapter = await findAdapter();
    if (!adapter) throw new Error('no WebGPU adapter was found');
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const device = await adapter.requestDevice({
      requiredFeatures: adapter.features.has('subgroups') ? ['subgroups'] : [],
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');
    tf.registerBackend('webgpu', () => new GpuBackend(device, adapter.info));
  }
  await select('webgpu');
  return tf.backend() as GpuBackend;
}

function describe({ vendor, architecture, device, description, isFallbackAdapter }: GPUAdapterInfo) {
  const adapter = [vendor, architecture, device, description].filter(Boolean).join(' ');
  return { adapter, software: isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(adapter) };
}

async function fastestVariant(backend: GpuBackend, software: boolean): Promise<VariantName> {
  let best: { name?: VariantName; time: number } = { time: Infinity };
  for (const name of variantsFor(backend.device)) {
    if (!isWorthTiming(VARIANTS[name], software, backend.info)) continue;
    backend.variant = VARIANTS[name];
    const time = await probe(software);
    if (time < best.time) best = { name, time };
  }
  if (!best.name) throw new Error('this adapter gives wrong results');
  return best.name;
}

async function remember<Name extends string>(
  cache: ByteStore,
  what: string,
  measure: () => Promise<Name>,
): Promise<Name> {
  const key = `fastest-${TIMINGS_VERSION}/${what}`;
  const known = await cache.get(key);
  if (known) return new TextDecoder().decode(known) as Name;
  const name = await measure();
  // With no room to keep it, it is measured again next time.
  await cache.put(key, new TextEncoder().encode(name)).catch(() => {});
  return name;
}
