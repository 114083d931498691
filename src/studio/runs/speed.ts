/** This machine's speed at each job: remembered from the last training, or measured in a short trial. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Point } from '../../geometry/point';
import { intersectRects, squareAround, wholeRect } from '../../geometry/rect';
import type { JobEvent } from '../../jobs/events';
import type { BackendChoice, DetectOptions } from '../../jobs/options';
import { currentProject } from '../session';
import { type Reading, speedFrom } from './estimate';
import { runJob } from './jobs';
import { type TrainingRequest, withOptions } from './request';

interface Speed {
  flopPerSecond: number;
  flopPerStep: number;
}

export const useSpeeds = create<Partial<Record<string, Speed>>>()(
  persist(() => ({}), { name: 'pinbox-speeds', version: 1 }),
);

export const speedKey = ({ backend, options }: TrainingRequest): string => `${backend}/${options.method}`;

/** Fewer, and the compiling of shaders would sway their median. */
const LEAST_READINGS = 4;
/** A trial squeezes the whole schedule into this time, since its phases differ in cost. */
const TRIAL_SECONDS = 8;

/** Times a run from its events. */
export class Speedometer {
  private readonly readings: Reading[] = [];
  private flopPerStep = 0;

  constructor(private readonly request: TrainingRequest) {}

  read(event: JobEvent): void {
    if (event.type === 'plan') this.flopPerStep = event.flopPerStep;
    if (event.type === 'losses') this.readings.push({ seconds: performance.now() / 1000, done: event.flop });
  }

  /** Says whether there was enough to go by. */
  remember(): boolean {
    const flopPerSecond = speedFrom(this.readings);
    if (!flopPerSecond || this.readings.length < LEAST_READINGS) return false;
    useSpeeds.setState({ [speedKey(this.request)]: { flopPerSecond, flopPerStep: this.flopPerStep } });
    return true;
  }
}

/** Runs a short trial of a job and throws it away. The shaders that it compiles stay for the real run. */
export async function measureSpeed(request: TrainingRequest, cancel: AbortSignal): Promise<void> {
  const meter = new Speedometer(request);
  const done = new AbortController();
  await runJob(withOptions(request, { maxSeconds: TRIAL_SECONDS }), currentProject().records(), {
    abandon: AbortSignal.any([cancel, done.signal]),
    onEvent(event) {
      meter.read(event);
      if (event.type === 'model' || (event.type === 'progress' && event.part === 'apply')) done.abort();
    },
  });
  if (!cancel.aborted && !meter.remember()) throw new Error(`too few steps were done in ${TRIAL_SECONDS} s to tell.`);
}

const TRIAL_SIDE = 1024;

/** Pixels searched per second, from searching one patch of an image a few times. */
export async function measureDetection(
  model: DetectOptions['model'],
  imageId: string,
  centre: Point,
  backend: BackendChoice,
  cancel: AbortSignal,
): Promise<number | undefined> {
  const image = currentProject().get('image', imageId);
  const area = image && intersectRects(wholeRect(image), squareAround(centre, TRIAL_SIDE));
  if (!area) return undefined;
  const readings: Reading[] = [];
  const parts = Array.from({ length: LEAST_READINGS }, () => ({ imageId, area }));
  await runJob({ job: 'detect', backend, options: { model, parts } }, [image], {
    abandon: cancel,
    onEvent({ type }) {
      if (type === 'detections')
        readings.push({ seconds: performance.now() / 1000, done: readings.length * area.width * area.height });
    },
  });
  return speedFrom(readings);
}
