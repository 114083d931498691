import { reportFailure } from '../notices';
import { newProject } from '../projects/actions';
import { showDialog, useProjectDialog } from '../projects/dialogs';
import { entryOf } from '../storage/catalogue';
import { type Access, useAccess } from '../storage/open-project';
import { askForHandOver } from '../storage/writer-lock';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { GpuBanner } from './GpuBanner';
import { StorageBanners } from './StorageBanners';
import { UpdateBanner } from './UpdateBanner';

const AllProjects = () => <Button onPress={() => showDialog({ kind: 'projects' })}>All projects…</Button>;

/** Covers the studio while nothing that is done in it could be saved. */
function NoProject({ access }: { access: Access }) {
  const covered = useProjectDialog((dialog) => dialog.kind !== 'none');
  if (covered) return null;
  if (access.state === 'elsewhere') {
    const actions = (
      <>
        <AllProjects />
        <Button variant="primary" onPress={() => askForHandOver(access.id)}>
          Use it here
        </Button>
      </>
    );
    return (
      <Dialog title={`“${entryOf(access.id)?.name}” is open in another tab`} actions={actions}>
        <p>One tab edits a project at a time. If you use it here, the other stops any training, saves and lets go.</p>
      </Dialog>
    );
  }
  if (access.state !== 'failed') return null;
  const actions = (
    <>
      <AllProjects />
      <Button onPress={() => void newProject().catch(reportFailure)}>New project</Button>
    </>
  );
  return (
    <Dialog title="The project cannot be opened" actions={actions}>
      <p>{access.reason}</p>
    </Dialog>
  );
}

/** Says what this browser, this address or the storage lacks, and what to do about it. */
export function StartupChecks() {
  const access = useAccess();
  if (!isSecureContext) {
    return (
      <Dialog title="Pinbox needs HTTPS or localhost">
        <p>Over plain HTTP from another machine, a browser gives a page neither WebGPU nor its storage.</p>
        <p>
          Serve the studio over HTTPS, run <code>pinbox</code> on this machine, or forward its port with{' '}
          <code>ssh -L 4790:127.0.0.1:4790</code> and open <code>http://127.0.0.1:4790/</code>.
        </p>
      </Dialog>
    );
  }
  return (
    <>
      {access.state === 'open' ? <StorageBanners images={access.images} /> : <NoProject access={access} />}
      <GpuBanner />
      <UpdateBanner />
    </>
  );
}
