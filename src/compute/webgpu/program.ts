import type * as tf from '@tensorflow/tfjs';
import type { Binding, Plan } from '../compiler/compile';
import type { Place } from '../compiler/memory';
import type { GpuBackend, Range } from './gpu-backend';
import { pipelineFor } from './pipelines';

/** Windows resets a GPU that spends 2 s on one submission. This many layers take a slow one well under 0.5 s. */
const DISPATCHES_PER_SUBMISSION = 16;

interface Slot {
  tensor: tf.Tensor;
  range: Range;
  assigned: boolean;
  /** The data that the range now holds, and its stamp at that time. */
  holds?: object;
  stamp?: object;
}

/** A plan on a device: its memory, pipelines and bind groups are made once, and each run replays them. */
export class Program {
  private readonly buffers: GPUBuffer[] = [];
  private readonly banks: GPUBuffer[];
  private readonly slots: Slot[];
  private readonly commands: { pipeline: GPUComputePipeline; group: GPUBindGroup; workgroups: number[] }[];

  constructor(
    private readonly backend: GpuBackend,
    private readonly plan: Plan,
  ) {
    const { device } = backend;
    this.banks = plan.bankSizes.map((floats) => this.allocate(4 * floats));
    this.slots = plan.captured.map(({ place, ...slot }) => ({ ...slot, range: this.rangeOf(place) }));
    for (const { place, values } of plan.constants) this.write(place, values);
    this.commands = plan.dispatches.map((dispatch) => {
      const pipeline = pipelineFor(device, dispatch);
      const entries = dispatch.bindings.map((binding, i) => ({ binding: i, resource: this.resourceOf(binding) }));
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      return { pipeline, group, workgroups: dispatch.workgroups };
    });
  }

  run(inputs: Record<string, Float32Array>, wanted: readonly string[]): Promise<Float32Array[]> {
    for (const [name, place] of this.plan.inputs) this.write(place, inputs[name]);
    this.takeInVariables();
    this.backend.flush();
    for (let first = 0; first < this.commands.length; first += DISPATCHES_PER_SUBMISSION) {
      const encoder = this.backend.device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (const { pipeline, group, workgroups } of this.commands.slice(first, first + DISPATCHES_PER_SUBMISSION)) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(workgroups[0], workgroups[1], workgroups[2]);
      }
      pass.end();
      this.backend.queue.submit([encoder.finish()]);
    }
    return this.backend.download(wanted.map((name) => this.rangeOf(this.plan.outputs.get(name)!)));
  }

  dispose(): void {
    for (const slot of this.slots) this.vacate(slot);
    for (const buffer of this.buffers.splice(0)) this.backend.free(buffer);
  }

  /** Copies in what has changed since the last run, and points each assigned variable at its coming value. */
  private takeInVariables(): void {
    const { backend } = this;
    const hold = (slot: Slot) => {
      slot.holds = slot.tensor.dataId;
      slot.stamp = backend.stampOf(slot.holds);
    };
    for (const slot of this.slots) {
      if (slot.stamp === backend.stampOf(slot.tensor.dataId)) continue;
      this.vacate(slot);
      backend.copyTensor(slot.tensor.dataId, slot.range);
      hold(slot);
    }
    for (const slot of this.slots.filter(({ assigned }) => assigned)) {
      if (!backend.renew(slot.tensor.dataId, slot.range)) {
        const next = backend.lodge(slot.range, slot.tensor.shape);
        (slot.tensor as tf.Variable).assign(next);
        this.vacate(slot);
        next.dispose();
      }
      hold(slot);
    }
  }

  /** Whoever still has the slot's old value, such as a clone of a variable, keeps it. */
  private vacate({ holds, range }: Slot): void {
    if (holds) this.backend.evict(holds, range.buffer);
  }

  private allocate(bytes: number): GPUBuffer {
    const buffer = this.backend.allocate(bytes);
    this.buffers.push(buffer);
    return buffer;
  }

  private rangeOf({ bank, offset, size }: Place): Range {
    return { buffer: this.banks[bank], offset: 4 * offset, size: 4 * size };
  }

  private write(place: Place, values: Float32Array): void {
    const { buffer, offset } = this.rangeOf(place);
    this.backend.queue.writeBuffer(buffer, offset, values.buffer, values.byteOffset, values.byteLength);
  }

  private resourceOf(binding: Binding): GPUBufferBinding {
    if ('external' in binding) return { buffer: binding.external };
    if ('offset' in binding) return this.rangeOf(binding);
    if ('bank' in binding) return { buffer: this.banks[binding.bank] };
    const buffer = this.allocate(binding.table.byteLength);
    this.backend.queue.writeBuffer(buffer, 0, binding.table);
    return { buffer };
  }
}
