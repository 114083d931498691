import type { ByteStore } from '../host/host';
import type { Imagery } from '../imagery/imagery';
import type { Watch } from '../learning/results';
import type { Project } from '../project/project';
import type { BackendChoice } from './options';

/** What a job works on. A job advances only while its events are pulled, so to pause one, stop pulling. */
export interface JobContext {
  /** Jobs only read it. */
  project: Project;
  imagery: Imagery;
  backend: BackendChoice;
  /** The variant of the WebGPU kernels to use, in place of the fastest. Only the same one repeats a run exactly. */
  kernels?: string;
  /** Keeps what is measured once per machine, such as the fastest kernels. */
  cache: ByteStore;
  /** Aborting stops training after the running step. The job still delivers its boxes or its model. */
  stop: AbortSignal;
  /** Asked before every step. */
  watch: () => Watch;
}
