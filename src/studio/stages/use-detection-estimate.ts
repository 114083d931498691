import { sum } from 'd3-array';
import { useEffect } from 'react';
import { create } from 'zustand';
import { wholeRect } from '../../geometry/rect';
import { type Coverage, coverageOf } from '../../imagery/coverage';
import type { BackendChoice } from '../../jobs/options';
import type { ImageRecord } from '../../project/records';
import { useChoices } from '../runs/choices';
import { formatDuration } from '../runs/estimate';
import type { Model } from '../runs/models';
import { useRun } from '../runs/run';
import type { Part } from '../runs/sections';
import { measureDetection } from '../runs/speed';
import { currentProject } from '../session';
import { studioImagery } from '../tiles/imagery';

/** A search of fewer pixels is over before an estimate would help. */
const LONG_SEARCH = 20e6;

interface Trial {
  pixelsPerSecond?: number;
  /** The detector passes over nodata, so that is neither timed nor counted. */
  coverage?: Coverage;
}

/** By detector, backend and image, so that coming back to the panel costs no new trial. */
const useTrials = create<Partial<Record<string, Trial>>>(() => ({}));

async function runTrial(detector: Model, image: ImageRecord, backend: BackendChoice, cancel: AbortSignal) {
  const coverage = await coverageOf(studioImagery, image);
  const pixelsPerSecond = await measureDetection(detector.bytes, image.id, coverage.fullest, backend, cancel);
  return { coverage, pixelsPerSecond };
}

export function useDetectionEstimate(detector: Model, parts: readonly Part[]): string | undefined {
  const backend = useChoices((choices) => choices.backend);
  const busy = useRun((run) => !!run);
  const places = parts.flatMap(({ imageId, area }) => {
    const image = currentProject().get('image', imageId);
    return image ? { image, rect: area ?? wholeRect(image) } : [];
  });
  const isLong = sum(places, ({ rect }) => rect.width * rect.height) > LONG_SEARCH;
  const tried = isLong && !busy ? places[0].image : undefined;
  const key = `${detector.id}/${backend}/${tried?.id}`;
  const trial = useTrials((trials) => trials[key]);

  useEffect(() => {
    if (!tried || trial) return;
    const canceller = new AbortController();
    const { signal } = canceller;
    // The search itself reports whatever made the trial fail.
    void runTrial(detector, tried, backend, signal)
      .catch(() => ({}))
      .then((outcome) => signal.aborted || useTrials.setState({ [key]: outcome }));
    return () => canceller.abort();
  }, [detector, tried, backend, key, trial]);

  if (!tried) return undefined;
  if (!trial) return 'Timing a patch for an estimate…';
  const { pixelsPerSecond, coverage } = trial;
  if (!pixelsPerSecond || !coverage) return undefined;
  const pixels = sum(
    places,
    ({ image, rect }) => rect.width * rect.height * (image === tried ? coverage.shareOf(rect) : 1),
  );
  return `Takes about ${formatDuration(pixels / pixelsPerSecond)}, as measured here. It saves as it goes.`;
}
