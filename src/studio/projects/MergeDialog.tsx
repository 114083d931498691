import { useMemo, useState } from 'react';
import type { OpenedArchive } from '../../formats/archive/archive';
import type { Difference, MergePlan } from '../../formats/archive/merge';
import { notify, reportFailure } from '../notices';
import { currentProject } from '../session';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/Choices';
import { Dialog } from '../ui/Dialog';
import { counted, formatCount } from '../ui/words';
import { merge, openAsProject } from './archives';
import { closeDialog } from './dialogs';
import { describeSide, imageNameOf, summarise } from './differences';

const CONFLICTS_PER_PAGE = 100;

const SIDES = [
  { value: 'mine', label: 'Mine' },
  { value: 'theirs', label: 'Theirs' },
] as const;

interface ConflictsProps {
  plan: MergePlan;
  conceded: ReadonlySet<Difference>;
  onChange: (conceded: ReadonlySet<Difference>) => void;
}

function Conflicts({ plan, conceded, onChange }: ConflictsProps) {
  const [shown, setShown] = useState(CONFLICTS_PER_PAGE);
  const { conflicts } = plan;
  function choose(conflict: Difference, side: 'mine' | 'theirs') {
    const next = new Set(conceded);
    if (side === 'theirs') next.add(conflict);
    else next.delete(conflict);
    onChange(next);
  }
  return (
    <>
      <div className="row">
        <h3 className="grow">{counted(conflicts.length, 'conflict')}: you both changed or marked the same thing</h3>
        <Button onPress={() => onChange(new Set())}>Keep all mine</Button>
        <Button onPress={() => onChange(new Set(conflicts))}>Take all theirs</Button>
      </div>
      <table className="table conflicts">
        <thead>
          <tr>
            <th>Image</th>
            <th>Mine</th>
            <th>Theirs</th>
            <th>Keep</th>
          </tr>
        </thead>
        <tbody>
          {conflicts.slice(0, shown).map((conflict, i) => (
            <tr key={i}>
              <td>{imageNameOf(plan, conflict)}</td>
              <td>{describeSide(currentProject(), conflict.mine)}</td>
              <td>{describeSide(plan.theirs, conflict.theirs)}</td>
              <td>
                <Segmented
                  label={`Conflict ${i + 1}`}
                  hideLabel
                  options={SIDES}
                  value={conceded.has(conflict) ? 'theirs' : 'mine'}
                  onChange={(side) => choose(conflict, side)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown < conflicts.length && (
        <Button onPress={() => setShown(shown + CONFLICTS_PER_PAGE)}>
          Show more ({formatCount(conflicts.length - shown)} left)
        </Button>
      )}
    </>
  );
}

export function MergeDialog({ archive, plan }: { archive: OpenedArchive; plan: MergePlan }) {
  const [conceded, setConceded] = useState<ReadonlySet<Difference>>(new Set());
  const summary = useMemo(() => summarise(plan.incoming), [plan]);
  const announce = () => notify({ tone: 'info', text: `Merged “${archive.name}”. Undo takes it back.` });
  return (
    <Dialog
      title={`Merge “${archive.name}” into this project?`}
      wide={plan.conflicts.length > 0}
      onClose={closeDialog}
      actions={
        <>
          <Button onPress={() => void openAsProject(archive).catch(reportFailure)}>Open as a separate project</Button>
          <Button variant="primary" onPress={() => void merge(archive, plan, conceded).then(announce, reportFailure)}>
            Merge
          </Button>
        </>
      }
    >
      {summary.length > 0 && (
        <ul aria-label="Their changes">
          {summary.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      {plan.conflicts.length > 0 && <Conflicts plan={plan} conceded={conceded} onChange={setConceded} />}
      {summary.length + plan.conflicts.length === 0 && (
        <p>None of its labels are newer than this project's. To go back to them, open it as a separate project.</p>
      )}
    </Dialog>
  );
}
