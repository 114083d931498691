import { Copy, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { reportFailure } from '../notices';
import { useSession } from '../session';
import { refreshCatalogue, useCatalogue } from '../storage/catalogue';
import type { ProjectEntry } from '../storage/database';
import { switchProject } from '../storage/open-project';
import { useSaving } from '../storage/outbox';
import { SpaceUsed } from '../storage/SpaceUsed';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Badge } from '../ui/Note';
import { deleteProject, duplicateProject, eraseProject, newProject, restoreProject } from './actions';
import { closeDialog } from './dialogs';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Row({ entry, children }: { entry: ProjectEntry; children: ReactNode }) {
  return (
    <li className="row project-row">
      <div className="grow">
        <div className="truncate">{entry.name}</div>
        <div className="muted small">{dates.format(entry.deletedAt ?? entry.openedAt)}</div>
      </div>
      {children}
    </li>
  );
}

/** Asks before it erases. `children` are the row's other buttons. */
function ErasableRow({ entry, children }: { entry: ProjectEntry; children?: ReactNode }) {
  const [asking, setAsking] = useState(false);
  return (
    <Row entry={entry}>
      {asking ? (
        <Button key="erase" variant="danger" onPress={() => void eraseProject(entry).catch(reportFailure)}>
          Erase for good
        </Button>
      ) : (
        children
      )}
      <Button onPress={() => setAsking(!asking)}>{asking ? 'Keep' : 'Erase'}</Button>
    </Row>
  );
}

function KeptRow({ entry }: { entry: ProjectEntry }) {
  const isOpen = useSession((session) => session.id === entry.id);
  // Full storage refuses even the note that a project is deleted, so erasing is the one way to make room.
  const cannotWrite = useSaving((saving) => !!saving.failure);
  if (cannotWrite && !isOpen) return <ErasableRow entry={entry} />;
  return (
    <Row entry={entry}>
      {isOpen ? (
        <Badge tone="info">Open now</Badge>
      ) : (
        <Button onPress={() => void switchProject(entry.id).then(closeDialog, reportFailure)}>Open</Button>
      )}
      <IconButton icon={Copy} label="Duplicate" onPress={() => void duplicateProject(entry).catch(reportFailure)} />
      <IconButton icon={Trash2} label="Delete" onPress={() => void deleteProject(entry).catch(reportFailure)} />
    </Row>
  );
}

export function ProjectsDialog() {
  const entries = useCatalogue();
  useEffect(() => void refreshCatalogue().catch(reportFailure), []);
  const kept = entries.filter((entry) => !entry.deletedAt);
  const deleted = entries.filter((entry) => entry.deletedAt);
  return (
    <Dialog
      title="Projects"
      onClose={closeDialog}
      actions={
        <Button icon={Plus} onPress={() => void newProject().then(closeDialog, reportFailure)}>
          New project
        </Button>
      }
    >
      <ul className="project-list" aria-label="Projects">
        {kept.map((entry) => (
          <KeptRow key={entry.id} entry={entry} />
        ))}
      </ul>
      {deleted.length > 0 && (
        <section>
          <h3>Deleted</h3>
          <p className="muted small">These take up space until you erase them.</p>
          <ul className="project-list" aria-label="Deleted projects">
            {deleted.map((entry) => (
              <ErasableRow key={entry.id} entry={entry}>
                <Button onPress={() => void restoreProject(entry).catch(reportFailure)}>Restore</Button>
              </ErasableRow>
            ))}
          </ul>
        </section>
      )}
      <SpaceUsed key={entries.length} />
    </Dialog>
  );
}
