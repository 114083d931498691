import { Pause, Play, Square, StepForward } from 'lucide-react';
import { formatDuration } from '../runs/estimate';
import { abandonRun, setPace, useRun, windUp } from '../runs/run';
import { type EventOf, lastStep } from '../runs/trace';
import { Button } from '../ui/Button';
import { Progress } from '../ui/Progress';
import { formatCount } from '../ui/words';
import { MainCurves } from '../watch/Curves';

const BACKEND_NAMES = {
  webgpu: 'WebGPU',
  'webgpu-stock': 'WebGPU with stock kernels',
  wasm: 'WebAssembly',
  tensorflow: 'TensorFlow',
};

export const describeBackend = ({ name, adapter, software }: EventOf<'backend'>): string =>
  BACKEND_NAMES[name] + (adapter ? ` (${software ? 'software adapter' : adapter})` : '');

/** The run that is under way, with its controls. */
export function RunMonitor() {
  const run = useRun();
  if (!run) return null;
  const { job, pace, progress, trace } = run;
  const trains = job !== 'detect';
  const paused = pace === 'paused' || pace === 'stepping';
  const stopping = pace === 'stopping';
  const timeLeft = progress?.secondsLeft === undefined ? undefined : `${formatDuration(progress.secondsLeft)} left`;
  return (
    <>
      <Progress
        label={progress?.activity ?? 'Starting'}
        value={progress?.share}
        detail={pace === 'paused' ? 'paused' : timeLeft}
      />
      <p className="row small muted numeric">
        <span className="grow truncate">{trace.backend && `Running on ${describeBackend(trace.backend)}`}</span>
        {trains && <span data-testid="step">step {formatCount(lastStep(trace))}</span>}
      </p>
      <div className="row run-controls">
        <Button
          icon={paused ? Play : Pause}
          isDisabled={stopping}
          onPress={() => setPace(paused ? 'running' : 'paused')}
        >
          {paused ? 'Go on' : 'Pause'}
        </Button>
        {trains && (
          <Button icon={StepForward} isDisabled={stopping} onPress={() => setPace('stepping')}>
            Step
          </Button>
        )}
        <Button icon={Square} isDisabled={stopping} onPress={() => void windUp()}>
          Stop
        </Button>
      </div>
      <p className="small muted">
        Stop keeps what was {trains ? 'learnt' : 'found'}. You can go on labelling meanwhile.
      </p>
      {trains && <MainCurves trace={trace} />}
      {stopping && (
        <Button variant="quiet" onPress={abandonRun}>
          Do not wait: keep only what is saved
        </Button>
      )}
    </>
  );
}
