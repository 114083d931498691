/** This machine's speed at each kind of training, remembered from its last run or measured from a few steps. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { JobEvent } from '../../jobs/events';
import { currentProject } from '../session';
import { type Reading, speedFrom } from './estimate';
import { runJob } from './jobs';
import type { TrainingRequest } from './request';

export interface Speed {
  flopPerSecond: number;
  flopPerStep: number;
}

export const useSpeeds = create<Partial<Record<string, Speed>>>()(
  persist(() => ({}), { name: 'pinbox-speeds', version: 1 }),
);

export const speedKey = ({ backend, options }: TrainingRequest): string => `${backend}/${options.method}`;

/** Enough for a median that shader compilation does not sway. */
const ENOUGH_READINGS = 6;

/** Times a run from its events. */
export class Speedometer {
  private readonly readings: Reading[] = [];
  private flopPerStep = 0;

  constructor(private readonly request: TrainingRequest) {}

  get hasEnough(): boolean {
    return this.readings.length >= ENOUGH_READINGS;
  }

  read(event: JobEvent): void {
    if (event.type === 'plan') this.flopPerStep = event.flopPerStep;
    if (event.type === 'losses') this.readings.push({ seconds: performance.now() / 1000, flop: event.flop });
  }

  remember(): void {
    const flopPerSecond = speedFrom(this.readings);
    if (!flopPerSecond || !this.hasEnough) return;
    useSpeeds.setState({ [speedKey(this.request)]: { flopPerSecond, flopPerStep: this.flopPerStep } });
  }
}

/** Runs the first few steps of a job and throws them away. The shaders that they compile stay for the real run. */
export async function measureSpeed(request: TrainingRequest, cancel: AbortSignal): Promise<void> {
  const meter = new Speedometer(request);
  const done = new AbortController();
  await runJob(request, currentProject().records(), {
    abandon: AbortSignal.any([cancel, done.signal]),
    onEvent(event) {
      meter.read(event);
      if (meter.hasEnough) done.abort();
    },
  });
  meter.remember();
}
