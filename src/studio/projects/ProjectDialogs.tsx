import { Dialog } from '../ui/Dialog';
import { Progress } from '../ui/Progress';
import type { ProjectDialog } from './dialogs';
import { MergeDialog } from './MergeDialog';
import { ProjectsDialog } from './ProjectsDialog';
import { RenameDialog } from './RenameDialog';
import { SaveArchiveDialog } from './SaveArchiveDialog';

export default function ProjectDialogs({ dialog }: { dialog: ProjectDialog }) {
  switch (dialog.kind) {
    case 'projects':
      return <ProjectsDialog />;
    case 'rename':
      return <RenameDialog />;
    case 'save archive':
      return <SaveArchiveDialog />;
    case 'merge':
      return <MergeDialog archive={dialog.archive} plan={dialog.plan} />;
    case 'working':
      return (
        <Dialog title="One moment">
          <Progress label={dialog.activity} value={dialog.share} />
        </Dialog>
      );
  }
}
