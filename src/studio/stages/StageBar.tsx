import { Check } from 'lucide-react';
import { useMemo } from 'react';
import { Button } from 'react-aria-components';
import { offered } from '../review/queue';
import { useModels } from '../runs/models';
import { useRun } from '../runs/run';
import { currentProject } from '../session';
import { counted, formatCount } from '../ui/words';
import { type Stage, STAGES, useWorkspace } from '../workspace';
import { missingFor, unreviewed } from './census';
import './stages.css';
import { useCensus } from './use-census';

interface Status {
  name: string;
  text: string;
  done?: boolean;
}

/** The suggestions above the threshold. Counting walks them all, so it is done again only when the census is. */
function useOfferedCount(): number {
  const census = useCensus();
  const minScores = useWorkspace((workspace) => workspace.minScores);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- a new census stands for the edits
  return useMemo(() => offered(currentProject(), minScores).length, [census, minScores]);
}

function useStatuses(): Record<Stage, Status> {
  const census = useCensus();
  const detector = useModels((models) => models.detector);
  const job = useRun((run) => run?.job);
  const percent = useRun((run) => Math.round(100 * (run?.progress?.share ?? 0)));
  const paused = useRun((run) => run?.pace === 'paused');
  const { objects, learnt } = census;
  const waiting = unreviewed(census);
  const toReview = waiting + useOfferedCount();
  const running = (doing: string) => (paused ? 'paused' : `${doing} ${percent}%`);
  const learnText = !objects
    ? 'needs clicks'
    : learnt
      ? `${formatCount(learnt)} learnt`
      : waiting
        ? 'ready'
        : 'not needed';
  const trainText = detector ? 'trained' : missingFor('train', census) ? 'needs finished ground' : 'ready';
  return {
    click: { name: 'Click', text: objects ? counted(objects, 'object') : 'start here', done: objects > 0 },
    learn: { name: 'Learn', text: job === 'label' ? running('learning') : learnText, done: learnt > 0 },
    review: {
      name: 'Review',
      text: toReview ? `${formatCount(toReview)} waiting` : objects ? 'boxes done' : 'needs boxes',
      done: objects > 0 && !toReview,
    },
    train: {
      name: 'Train',
      text: job === 'train' ? running('training') : job === 'detect' ? running('detecting') : trainText,
      done: !!detector,
    },
    export: { name: 'Export', text: objects || detector ? 'ready' : 'nothing yet' },
  };
}

export function StageBar() {
  const current = useWorkspace((workspace) => workspace.stage);
  const statuses = useStatuses();
  return (
    <nav className="stage-bar" aria-label="Stages">
      {STAGES.map((stage, i) => {
        const { name, text, done } = statuses[stage];
        return (
          <Button
            key={stage}
            className="stage-tab"
            aria-current={stage === current && 'step'}
            onPress={() => useWorkspace.setState({ stage })}
          >
            <span className={done ? 'stage-mark stage-done' : 'stage-mark'} aria-hidden>
              {done ? <Check /> : i + 1}
            </span>
            <span className="stage-words">
              <strong>{name}</strong> <span className="muted numeric truncate">{text}</span>
            </span>
          </Button>
        );
      })}
    </nav>
  );
}
