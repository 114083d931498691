import { Play, RotateCw } from 'lucide-react';
import { useEffect, useState } from 'react';
import { messageOf } from '../../host/input-error';
import { holdOutForScore } from '../../jobs/hold-out';
import { EFFORTS, NORMAL_FLOP } from '../../jobs/options';
import { reportFailure } from '../notices';
import { choose, currentRequest, useChoices } from '../runs/choices';
import { describeEstimate, formatDuration, TIME_LIMITS } from '../runs/estimate';
import { useModels } from '../runs/models';
import { MODEL_OF, type TrainingJob, type TrainingRequest } from '../runs/request';
import { useRun } from '../runs/run';
import { measureSpeed, speedKey, useSpeeds } from '../runs/speed';
import { lastStep } from '../runs/trace';
import { setUnfinished, useUnfinished } from '../runs/unfinished';
import { currentProject } from '../session';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/Choices';
import { Note } from '../ui/Note';
import { begin, resume } from './begin';
import { missingFor } from './census';
import { useCensus } from './use-census';

/** Work that is sure to end within this many seconds starts without being measured first. */
const SHORT = 120;

function useEstimate(request: TrainingRequest): string {
  const { job, options } = request;
  const key = speedKey(request);
  const speed = useSpeeds((speeds) => speeds[key]);
  const [failure, setFailure] = useState<string>();
  const mustMeasure = !speed && (options.maxSeconds ?? Infinity) > SHORT && options.method !== 'guess';

  useEffect(() => {
    if (!mustMeasure) return;
    const canceller = new AbortController();
    measureSpeed(currentRequest(job), canceller.signal).catch((error) => setFailure(messageOf(error)));
    return () => canceller.abort();
  }, [mustMeasure, job, key]);

  if (options.method === 'guess') return 'Guesses every box again, with no training.';
  const flop =
    options.steps === undefined
      ? NORMAL_FLOP[job] * EFFORTS[options.effort]
      : options.steps * (speed?.flopPerStep ?? 0);
  if (mustMeasure) return failure ? `No estimate: ${failure}` : 'Timing a few steps for an estimate…';
  return describeEstimate(speed && flop / speed.flopPerSecond, options.maxSeconds) ?? '';
}

function Start({ job, label, primary }: StartProps) {
  useChoices();
  useModels();
  const request = currentRequest(job);
  const estimate = useEstimate(request);
  // The detector in use has seen whatever starting will hold out.
  const goesOn = request.options.from && (job === 'label' || !holdOutForScore(currentProject()).length);
  const limits = TIME_LIMITS[job].map((seconds) => ({ value: String(seconds), label: formatDuration(seconds) }));
  return (
    <>
      <Segmented
        label="Time limit"
        options={[...limits, { value: 'none', label: 'None' }]}
        value={String(request.options.maxSeconds ?? 'none')}
        onChange={(limit) => choose(job, { timeLimit: limit === 'none' ? limit : Number(limit) })}
      />
      <p className="small muted" role="status">
        {estimate} {goesOn && `It goes on from the ${MODEL_OF[job]} in use.`}
      </p>
      <Button variant={primary ? 'primary' : 'normal'} icon={Play} onPress={() => void begin(job).catch(reportFailure)}>
        {label}
      </Button>
    </>
  );
}

interface StartProps {
  job: TrainingJob;
  label: string;
  primary?: boolean;
}

/** The button that starts training, under its time limit and estimate; or what is missing. */
export function StartTraining(props: StartProps) {
  const { job } = props;
  const missing = missingFor(job, useCensus());
  const busy = useRun((run) => !!run);
  const checkpoint = useUnfinished((unfinished) => unfinished[job]);
  if (missing) return <Note>{missing}</Note>;
  if (busy) return <Note>Another run is under way. This one can start when it has ended.</Note>;
  if (!checkpoint) return <Start {...props} />;
  return (
    <Note tone="warn">
      <p>The last run was cut short. It was saved at step {lastStep(checkpoint.trace)}.</p>
      <div className="row">
        <Button variant="primary" icon={RotateCw} onPress={() => void resume(checkpoint).catch(reportFailure)}>
          Resume
        </Button>
        <Button onPress={() => void setUnfinished(job, undefined)}>Discard</Button>
      </div>
    </Note>
  );
}
