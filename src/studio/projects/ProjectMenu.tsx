import { ChevronDown, Copy, Download, FolderSync, Library, Pencil, Plus, Trash2, Upload } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { notify, reportFailure } from '../notices';
import { chooseFiles } from '../open/FileInputs';
import { useSession } from '../session';
import { useCatalogue } from '../storage/catalogue';
import { Button } from '../ui/Button';
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu';
import { deleteProject, duplicateProject, newProject } from './actions';
import { showDialog, useProjectDialog } from './dialogs';
import { canKeepLiveCopy, pickLiveFolder, setLiveFolder, useLiveCopy } from './live-copy';
import './projects.css';

const ProjectDialogs = lazy(() => import('./ProjectDialogs'));

function LiveCopyItem() {
  const folder = useLiveCopy((live) => live.folder);
  const toggle = () => void (folder ? setLiveFolder(undefined) : pickLiveFolder()).catch(reportFailure);
  return (
    <MenuItem icon={FolderSync} detail={folder?.name} onAction={toggle}>
      {folder ? 'Stop the live copy' : 'Keep a live copy in a folder…'}
    </MenuItem>
  );
}

export function ProjectMenu() {
  const id = useSession((session) => session.id);
  const entry = useCatalogue((entries) => entries.find((other) => other.id === id));
  const dialog = useProjectDialog();
  const announceCopy = () => notify({ tone: 'info', text: 'The copy is under “All projects”.' });
  return (
    <>
      {entry && (
        <Menu
          trigger={
            <Button variant="quiet" className="project-name" aria-label={`Project: ${entry.name}`}>
              <span className="truncate">{entry.name}</span>
              <ChevronDown aria-hidden />
            </Button>
          }
        >
          <MenuItem icon={Plus} onAction={() => void newProject().catch(reportFailure)}>
            New project
          </MenuItem>
          <MenuItem icon={Library} onAction={() => showDialog({ kind: 'projects' })}>
            All projects…
          </MenuItem>
          <MenuSeparator />
          <MenuItem icon={Download} onAction={() => showDialog({ kind: 'save archive' })}>
            Save an archive…
          </MenuItem>
          <MenuItem icon={Upload} onAction={chooseFiles}>
            Open or merge an archive…
          </MenuItem>
          {canKeepLiveCopy && <LiveCopyItem />}
          <MenuSeparator />
          <MenuItem icon={Pencil} onAction={() => showDialog({ kind: 'rename' })}>
            Rename…
          </MenuItem>
          <MenuItem icon={Copy} onAction={() => void duplicateProject(entry).then(announceCopy, reportFailure)}>
            Duplicate
          </MenuItem>
          <MenuItem icon={Trash2} danger onAction={() => void deleteProject(entry).catch(reportFailure)}>
            Delete
          </MenuItem>
        </Menu>
      )}
      <Suspense>{dialog.kind !== 'none' && <ProjectDialogs dialog={dialog} />}</Suspense>
    </>
  );
}
