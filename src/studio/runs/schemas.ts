/** The checks made on what runs have stored, when a project opens. The compiler holds each to its type. */
import * as z from 'zod';
import { BACKBONE_NAMES, BACKENDS, type Effort, EFFORTS, LABEL_METHODS, TRAIN_METHODS } from '../../jobs/options';
import { FAULTS } from '../../project/records';
import type { Dispute } from '../review/disputes';
import type { PastRun } from './models';
import type { Cursor } from './sections';
import type { Checkpoint, Search } from './unfinished';

/** Unlike `z.number`, it admits NaN and infinity, which a sound run may have measured. */
const number = z.custom<number>((value) => typeof value === 'number');
const numbers = z.record(z.string(), number);
const strings = z.array(z.string());
const box = z.object({ cx: number, cy: number, w: number, h: number, angle: number });
const backend = z.enum(BACKENDS);

export const bytesSchema = z.instanceof(Uint8Array);

const mistake = z.object({ imageId: z.string(), className: z.string(), box });

const scores = z.object({
  against: z.enum(['boxes', 'clicks']),
  mAP50: number,
  classes: z.array(
    z.object({
      className: z.string(),
      objects: number,
      ap: number,
      curve: z.array(z.object({ score: number, precision: number, recall: number })),
      found: number,
    }),
  ),
  misses: z.array(mistake),
  falseAlarms: z.array(mistake.extend({ score: number })),
});

const trace = z.object({
  backend: z.object({ type: z.literal('backend'), name: backend.exclude(['auto']), software: z.boolean() }).optional(),
  plan: z
    .object({
      type: z.literal('plan'),
      steps: number,
      flopPerStep: number,
      settings: z.record(z.string(), z.union([number, z.boolean(), z.string()])),
    })
    .optional(),
  losses: z.array(
    z.object({ type: z.literal('losses'), step: number, flop: number, losses: numbers, counts: numbers.optional() }),
  ),
  heldOut: z.array(z.object({ step: number, mAP50: number })),
  scores: scores.optional(),
});

export const pastRunSchema: z.ZodType<PastRun> = trace.extend({
  id: z.string(),
  info: z.object({
    kind: z.enum(['labeller', 'detector']),
    method: z.string(),
    classNames: strings,
    steps: number,
    backbone: z.enum(BACKBONE_NAMES).optional(),
    thresholds: z.array(number).optional(),
  }),
  endedAt: z.number(),
  unseenGround: strings,
  classIds: strings.optional(),
  fileName: z.string().optional(),
});

const runOptions = z.object({
  effort: z.enum(Object.keys(EFFORTS) as Effort[]),
  steps: number.optional(),
  maxSeconds: number.optional(),
  seed: number,
  settings: z.record(z.string(), z.string()),
  from: bytesSchema,
});

export const checkpointSchema: z.ZodType<Checkpoint> = z.object({
  request: z.discriminatedUnion('job', [
    z.object({ job: z.literal('label'), backend, options: runOptions.extend({ method: z.enum(LABEL_METHODS) }) }),
    z.object({ job: z.literal('train'), backend, options: runOptions.extend({ method: z.enum(TRAIN_METHODS) }) }),
  ]),
  trace,
  unseenGround: strings,
});

const part = z.object({
  imageId: z.string(),
  area: z.object({ x: number, y: number, width: number, height: number }).optional(),
});

export const searchSchema: z.ZodType<Search> = z.object({
  request: z.object({
    job: z.literal('detect'),
    backend,
    options: z.object({ model: bytesSchema, parts: z.array(part), minScore: number.optional() }),
  }),
  classIds: z.map(z.string(), z.string()),
});

export const cursorSchema: z.ZodType<Cursor> = z.object({ part: z.int().min(0), section: z.int().min(0) });

export const disputesSchema: z.ZodType<Dispute[]> = z.array(
  z.object({
    fault: z.enum(FAULTS),
    objectId: z.string(),
    finding: z.object({ classId: z.string(), box, score: number }),
    twinId: z.string().optional(),
  }),
);
