/** The plain data that learning hands to the outside. */
import type { Box } from '../geometry/box';
import type { BackboneName } from './backbone/names';
import type { Point } from '../geometry/point';
import type { Pixels } from '../host/host';

/** What the user is looking at. Tensors are read back only for that. */
export interface Watch {
  /** A labeller sends this image's boxes as it learns. */
  imageId?: string;
  /** PointOBB puts this object into its batches and sends its bag. */
  objectId?: string;
  /** SOOD++ sends its teacher's view. */
  teacher?: boolean;
  /** Report every step, not a few a second: for stepping by hand. */
  everyStep?: boolean;
}

export interface ScoredBox {
  box: Box;
  score: number;
}

export interface Detection extends ScoredBox {
  className: string;
}

/** One object in a step of PointOBB. Boxes and angles are in the frame of the object's image. */
export interface BagView {
  kind: 'bag';
  objectId: string;
  /** 1 learns sizes, 2 adds angles, 3 turns the proposals by those angles. */
  phase: 1 | 2 | 3;
  /** A score is the proposal's class score times its instance score. */
  coarse: ScoredBox[];
  refined: ScoredBox[];
  merged: Box;
  secondView: 'resized' | 'rotated' | 'flipped';
  /** The angle predicted in each view, both mapped back to the image, so they agree once learnt. Not in phase 1. */
  angles?: [number, number];
}

/** A cell at which the student is compared with the teacher, by its centre. */
export interface SampledCell extends Point {
  /** Easy cells lie in a pseudo-box. Hard ones lie outside, where the teacher's IoU branch suspects an object. */
  hard: boolean;
  /** GAW's ω, 1 or more. */
  weight: number;
  teacherScore: number;
  studentScore: number;
}

/** n × n matrices, row by row, over the view's n cells: rows are the teacher's, columns the student's. */
export interface Transport {
  cost: Float32Array;
  plan: Float32Array;
  noisyPlan: Float32Array;
}

/** The unlabelled crops of one step of SOOD++, side by side as one picture. Coordinates are pixels of that picture. */
export interface TeacherView {
  kind: 'teacher';
  teacherImage: Pixels;
  studentImage: Pixels;
  /** A cell's side in pixels. */
  stride: number;
  pseudoLabels: Detection[];
  cells: SampledCell[];
  /** Or, when NGC did not run in this step, a sentence that says why. */
  transport: Transport | { skipped: string };
}

export type View = BagView | TeacherView;

export interface ClassScore {
  className: string;
  objects: number;
  /** All-points average precision, from 0 to 1. */
  ap: number;
  /** By falling score. */
  curve: { score: number; precision: number; recall: number }[];
  /** How many were found at the class's default threshold. */
  found: number;
}

export interface Scores {
  /** With `clicks`, a detection is right when it holds an object's click, which says nothing of how tight it is. */
  against: 'boxes' | 'clicks';
  mAP50: number;
  classes: ClassScore[];
  /** The worst of each, worst first. */
  misses: { imageId: string; className: string; box: Box }[];
  falseAlarms: (Detection & { imageId: string })[];
}

export interface ModelInfo {
  kind: 'labeller' | 'detector';
  method: string;
  classNames: string[];
  steps: number;
  backbone?: BackboneName;
  /** A detector's default score threshold for each class. */
  thresholds?: number[];
}
