import { Trash2 } from 'lucide-react';
import type { ModelInfo } from '../../jobs/events';
import { reportFailure } from '../notices';
import { deleteRun, goBackTo, type PastRun, useModels } from '../runs/models';
import { describeRun } from '../stages/LastRun';
import { Button, IconButton } from '../ui/Button';
import { Badge } from '../ui/Note';

const times = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

export const formatScore = (share: number | undefined): string =>
  share === undefined ? '–' : (100 * share).toFixed(1);

export const whenEnded = (run: PastRun): string => times.format(run.endedAt);

export function EarlierRuns({ kind }: { kind: ModelInfo['kind'] }) {
  const { runs, [kind]: inUse } = useModels();
  return (
    <ul className="stack earlier-runs" aria-label="Runs">
      {runs
        .filter(({ info }) => info.kind === kind)
        .map((run) => (
          <li key={run.id} className="row">
            <div className="grow">
              <div className="numeric">
                {whenEnded(run)}
                {run.scores && `: mAP50 ${formatScore(run.scores.mAP50)}`}
              </div>
              <div className="small muted">{describeRun(run)}</div>
            </div>
            {run.id === inUse?.id ? (
              <Badge tone="good">in use</Badge>
            ) : (
              <>
                <Button onPress={() => void goBackTo(run).catch(reportFailure)}>Go back</Button>
                <IconButton icon={Trash2} label="Delete this run" onPress={() => void deleteRun(run)} />
              </>
            )}
          </li>
        ))}
    </ul>
  );
}
