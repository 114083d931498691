/** What can be asked of a job. This file loads no TensorFlow.js, so menus and `--help` can use it. */
import type { Rect } from '../geometry/rect';
import type { BackboneName } from '../learning/backbone/names';
import type { LabelMethod } from '../learning/labelling/menu';

export * from '../learning/backbone/names';
export * from '../learning/labelling/menu';

export const BACKENDS = ['auto', 'webgpu', 'webgpu-stock', 'wasm', 'tensorflow'] as const;
export type BackendChoice = (typeof BACKENDS)[number];

export const DEFAULT_LABEL_METHOD: LabelMethod = 'fit';

export const TRAIN_METHODS = ['sood++', 'sood', 'dense-teacher', 'supervised'] as const;
export type TrainMethod = (typeof TRAIN_METHODS)[number];

/** Effort is a budget of arithmetic, so it means the same on every machine. These are multiples of `NORMAL_FLOP`. */
export const EFFORTS = { quick: 1 / 8, normal: 1, thorough: 4 };
export type Effort = keyof typeof EFFORTS;
export const NORMAL_FLOP = { label: 10e12, train: 40e12 };

export interface RunOptions {
  effort: Effort;
  /** Overrides `effort`. */
  steps?: number;
  /** Squeezes the whole schedule into this time when the steps would take longer. Such a run is not repeatable. */
  maxSeconds?: number;
  seed: number;
  /** The papers' switches, as typed: `--set KEY=VALUE`. */
  settings: Record<string, string>;
  /** A model or checkpoint of the same method to go on from. A checkpoint resumes at its own step. */
  from?: Uint8Array<ArrayBuffer>;
  /** ImageNet features, for a method that takes them. They are downloaded, unless `values` has them from `readBackbone`. */
  backbone?: { name: BackboneName; values?: Map<string, Float32Array> };
}

export interface LabelOptions extends RunOptions {
  method: LabelMethod;
  /** Box only these objects. With `from` and `steps: 0`, this is how a trained labeller answers a new click. */
  objectIds?: string[];
}

export interface TrainOptions extends RunOptions {
  method: TrainMethod;
}

export interface DetectOptions {
  model: Uint8Array<ArrayBuffer>;
  /** Where to look; a part without `area` is the whole image. */
  parts: { imageId: string; area?: Rect; skipSections?: number }[];
  /** Without it, each class has the threshold that training chose. */
  minScore?: number;
}
