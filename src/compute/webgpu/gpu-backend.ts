import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { Variant } from './variants';

/** Part of a GPU buffer, in bytes. */
export interface Range {
  buffer: GPUBuffer;
  offset: number;
  size: number;
}

/**
 * The stock WebGPU backend, with two additions. Failures throw, where WebGPU would only give zeros. And a tensor may
 * lodge inside a compiled step's memory: it moves out when stock code needs it, so variables stay ordinary variables.
 */
export class GpuBackend extends WebGPUBackend {
  /** How steps are compiled. Without it they run op by op, on the stock kernels. */
  variant?: Variant;
  failure?: Error;
  private readonly lodgers = new WeakMap<object, Range>();

  constructor(
    device: GPUDevice,
    readonly info: GPUAdapterInfo,
  ) {
    super(device, info);
    void device.lost.then(({ message }) => (this.failure ??= new Error(`The GPU was lost: ${message}`)));
    device.addEventListener('uncapturederror', ({ error }) => this.fail(error));
  }

  /** Queues `work` at once, and rejects if the device has refused any of it, or anything before it. */
  async checked<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.failure) throw this.failure;
    const filters = ['validation', 'out-of-memory', 'internal'] as const;
    filters.forEach((filter) => this.device.pushErrorScope(filter));
    const result = (async () => work())();
    const errors = filters.map(async () => this.fail(await this.device.popErrorScope()));
    await Promise.allSettled([result, ...errors]);
    if (this.failure as Error | undefined) throw this.failure!;
    return result;
  }

  private fail(error: GPUError | null): void {
    if (error) this.failure ??= new Error(`The GPU failed: ${error.message}`);
  }

  /** Counted in `tf.memory()`. Give it back with `free`. */
  allocate(bytes: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.bufferManager.acquireBuffer(bytes, usage, false, false);
  }

  free(buffer: GPUBuffer): void {
    this.flush();
    this.bufferManager.releaseBuffer(buffer, false);
  }

  /** Submits what the stock kernels and `copy` have recorded. */
  flush(): void {
    this.endComputePassEncoder();
    if (this['commandEncoder']) this.submitQueue();
  }

  /** The values as they are after the work queued so far. */
  async download(ranges: Range[]): Promise<Float32Array[]> {
    const size = ranges.reduce((sum, range) => sum + range.size, 4);
    const buffer = this.bufferManager.acquireBuffer(size, GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ);
    let end = 0;
    const copies = ranges.map((range) =>
      this.copy(range, { buffer, offset: (end += range.size) - range.size, size: range.size }),
    );
    this.flush();
    await Promise.all([buffer.mapAsync(GPUMapMode.READ), this.queue.onSubmittedWorkDone()]);
    const bytes = buffer.getMappedRange();
    const values = copies.map(({ offset, size }) => new Float32Array(bytes.slice(offset, offset + size)));
    buffer.unmap();
    this.bufferManager.releaseBuffer(buffer);
    return values;
  }

  /** A tensor whose values are those in `range`. Call `evict` on it before anything else is written there. */
  lodge(range: Range, shape: number[]): tf.Tensor {
    const info = this.makeTensorInfo(shape, 'float32');
    this.lodgers.set(info.dataId, { ...range });
    return tf.engine().makeTensorFromTensorInfo(info, this);
  }

  /** Changes whenever a tensor's values do. For a lodger it is the copy of its range that `lodge` or `renew` made. */
  stampOf(dataId: object): object {
    return this.lodgers.get(dataId) ?? dataId;
  }

  /** Lets a tensor take the next values of the range that it lodges in. False if it does not, or if it has a clone. */
  renew(dataId: object, range: Range): boolean {
    const own = this.lodgers.get(dataId);
    if (own?.buffer !== range.buffer || own.offset !== range.offset || this.refCount(dataId) > 1) return false;
    this.lodgers.set(dataId, { ...range });
    return true;
  }

  /** If the tensor is still in use and lodges in `host`, gives it a buffer of its own. */
  evict(dataId: object, host: GPUBuffer): void {
    if (this.refCount(dataId) > 0 && this.lodgers.get(dataId)?.buffer === host) this.uploadToGPU(dataId);
  }

  copyTensor(dataId: object, to: Range): void {
    this.evict(dataId, to.buffer); // WebGPU cannot copy within one buffer.
    if (!this.lodgers.has(dataId)) this.uploadToGPU(dataId);
    this.copy(this.lodgers.get(dataId) ?? this.ownRange(dataId), to);
  }

  override uploadToGPU(dataId: object): void {
    super.uploadToGPU(dataId);
    const range = this.lodgers.get(dataId);
    if (range) this.copy(range, this.ownRange(dataId));
    this.lodgers.delete(dataId);
  }

  override read(dataId: object): Promise<tf.backend_util.BackendValues> {
    const range = this.lodgers.get(dataId);
    return range ? this.checked(async () => (await this.download([range]))[0]) : super.read(dataId);
  }

  override shouldExecuteOnCPU(inputs: tf.TensorInfo[], threshold?: number): boolean {
    return inputs.every(({ dataId }) => !this.lodgers.has(dataId)) && super.shouldExecuteOnCPU(inputs, threshold);
  }

  private ownRange(dataId: object): Range {
    const buffer = this.tensorMap.get(dataId).resource as GPUBuffer;
    return { buffer, offset: 0, size: buffer.size };
  }

  private copy(from: Range, to: Range): Range {
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    (this['commandEncoder'] as GPUCommandEncoder).copyBufferToBuffer(
      from.buffer,
      from.offset,
      to.buffer,
      to.offset,
      to.size,
    );
    return to;
  }
}

/** The current backend, if it compiles steps. */
export function compilingBackend(): (GpuBackend & { variant: Variant }) | undefined {
  const backend = tf.backend();
  return backend instanceof GpuBackend && backend.variant ? (backend as GpuBackend & { variant: Variant }) : undefined;
}
