import { sum } from 'd3-array';
import { useEffect, useState } from 'react';
import { useChoices } from '../runs/choices';
import { formatDuration } from '../runs/estimate';
import type { Model } from '../runs/models';
import { useRun } from '../runs/run';
import type { Part } from '../runs/sections';
import { measureDetection } from '../runs/speed';
import { currentProject } from '../session';

/** A search of fewer pixels is over before an estimate would help. */
const LONG_SEARCH = 20e6;

export function useDetectionEstimate({ bytes }: Model, parts: readonly Part[]): string | undefined {
  const backend = useChoices((choices) => choices.backend);
  const busy = useRun((run) => !!run);
  const [pixelsPerSecond, setPixelsPerSecond] = useState<number | 'unknown'>();
  const pixels = sum(parts, ({ imageId, area }) => {
    const { width = 0, height = 0 } = area ?? currentProject().get('image', imageId) ?? {};
    return width * height;
  });
  const trialImageId = pixels > LONG_SEARCH && !busy ? parts[0].imageId : undefined;

  useEffect(() => {
    if (!trialImageId) return;
    const canceller = new AbortController();
    const { signal } = canceller;
    // The search itself reports whatever made the trial fail.
    void measureDetection(bytes, trialImageId, backend, signal)
      .catch(() => undefined)
      .then((speed) => signal.aborted || setPixelsPerSecond(speed ?? 'unknown'));
    return () => canceller.abort();
  }, [bytes, trialImageId, backend]);

  if (!trialImageId || pixelsPerSecond === 'unknown') return undefined;
  if (!pixelsPerSecond) return 'Timing a patch for an estimate…';
  return `Takes about ${formatDuration(pixels / pixelsPerSecond)}, as measured here. It saves as it goes.`;
}
