import { Results } from '../results/Results';
import { useModels } from '../runs/models';
import { useRun } from '../runs/run';
import { Note } from '../ui/Note';
import { EveryLoss } from '../watch/Curves';
import { LiveTraining } from '../watch/LiveTraining';
import { useTrainingTab } from './training-tab';

function LossCurves() {
  const detector = useModels((models) => models.detector);
  const trace = useRun((run) => (run?.job === 'train' ? run.trace : undefined)) ?? detector;
  if (!trace?.losses.length) return <Note>The curves appear once training has begun.</Note>;
  return (
    <section className="stack">
      <h2>Every loss, by step</h2>
      <EveryLoss trace={trace} />
      <p className="small muted">Each point is the mean over the steps since the one before.</p>
    </section>
  );
}

export function TrainingView() {
  const tab = useTrainingTab();
  return (
    <section className="training-view" aria-label="Training" tabIndex={0}>
      {tab === 'live' && <LiveTraining />}
      {tab === 'curves' && <LossCurves />}
      {tab === 'results' && <Results />}
    </section>
  );
}
