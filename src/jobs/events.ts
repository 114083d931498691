/** What jobs report. Every event can be cloned, so it can leave a worker or be written to a trace. */
import type { Detection, ModelInfo, Scores, View } from '../learning/results';
import type { MachineRecord } from '../project/records';

export type * from '../learning/results';

export type JobEvent =
  /** The backend is up. `software` says that the adapter is a CPU in disguise, and `variant` names the kernels. */
  | {
      type: 'backend';
      name: 'webgpu' | 'webgpu-stock' | 'wasm' | 'tensorflow';
      adapter?: string;
      software: boolean;
      variant?: string;
    }
  /** Training is about to begin. */
  | { type: 'plan'; steps: number; flopPerStep: number; settings: Record<string, number | boolean | string> }
  /** `activity` is in the user's words, such as "Learning sizes". `share` runs from 0 to 1 within the part. */
  | { type: 'progress'; part: 'prepare' | 'train' | 'apply'; activity: string; share: number; secondsLeft?: number }
  /** `total` is always among the losses. `flop` is the arithmetic spent so far. */
  | { type: 'losses'; step: number; flop: number; losses: Record<string, number>; counts?: Record<string, number> }
  /** Sent only while watched. */
  | { type: 'view'; step: number; view: View }
  /** Machine boxes to store: those of the watched image as training goes, and all of them at the end. */
  | { type: 'boxes'; boxes: MachineRecord[] }
  /** Measured on held-out ground, as training goes and at its end. */
  | { type: 'scores'; step: number; scores: Scores }
  /** Pass it as `from` to resume. */
  | { type: 'checkpoint'; step: number; bytes: Uint8Array<ArrayBuffer> }
  /** The result of training, also after a stop. */
  | { type: 'model'; info: ModelInfo; bytes: Uint8Array<ArrayBuffer> }
  /** Final detections of one section of a part. A small image is one section; resume with `skipSections`. */
  | { type: 'detections'; imageId: string; section: number; sections: number; detections: Detection[] };

export type Job = AsyncGenerator<JobEvent, void>;
