import { useStore } from 'zustand';
import { reportFailure } from '../notices';
import { canPickHandles, pickHandles } from '../open/chosen-files';
import { chooseFolder, chooseFiles } from '../open/FileInputs';
import { openFiles } from '../open/opening';
import { showDialog } from '../projects/dialogs';
import { canKeepLiveCopy, pickLiveFolder, resumeLiveCopy, useLiveCopy } from '../projects/live-copy';
import { useProject } from '../session';
import { dismissReminder, useBackup } from '../storage/backup';
import type { ImageFiles } from '../storage/image-files';
import { saveNow, useSaving } from '../storage/outbox';
import { Button } from '../ui/Button';
import { counted } from '../ui/words';
import { Banner } from './Banner';

const SaveArchive = () => <Button onPress={() => showDialog({ kind: 'save archive' })}>Save an archive…</Button>;

function SaveFailure() {
  const failure = useSaving((saving) => saving.failure);
  const actions = (
    <>
      <SaveArchive />
      <Button onPress={() => showDialog({ kind: 'projects' })}>Free some space…</Button>
      <Button onPress={() => void saveNow()}>Try again</Button>
    </>
  );
  return (
    failure && (
      <Banner tone="error" actions={actions}>
        {failure} Your latest changes are only in this tab: keep it open, or save an archive, which will hold them.
      </Banner>
    )
  );
}

async function readAgain(handles: FileSystemFileHandle[]) {
  for (const handle of handles) await handle.requestPermission();
  return Promise.all(handles.map(async (handle) => ({ name: handle.name, blob: await handle.getFile(), handle })));
}

function ImageTrouble({ images }: { images: ImageFiles }) {
  useStore(images.revision);
  const [project] = useProject('image');
  const namesOf = (ids: Set<string>) => [...ids].flatMap((id) => project.get('image', id)?.name ?? []);
  const [missing, uncopied] = [namesOf(images.missing), namesOf(images.uncopied)];
  const handles = images.missingHandles();
  const subject = (names: string[]) => (names.length === 1 ? names[0] : counted(names.length, 'image'));
  const actions = (
    <>
      {handles.length > 0 && <Button onPress={() => openFiles(readAgain(handles))}>Allow reading</Button>}
      <Button onPress={canPickHandles && handles.length ? () => openFiles(pickHandles()) : chooseFiles}>
        Link files…
      </Button>
      <Button onPress={chooseFolder}>Link a folder…</Button>
    </>
  );
  return (
    <>
      {missing.length > 0 && (
        <Banner tone="warn" actions={actions}>
          {subject(missing)} must be linked again. The labels are kept.
        </Banner>
      )}
      {uncopied.length > 0 && (
        <Banner tone="warn">
          {subject(uncopied)} did not fit in the browser's storage, and must be linked again on your next visit.
        </Banner>
      )}
    </>
  );
}

function BackupReminder() {
  const due = useBackup((backup) => backup.due);
  const { folder, problem } = useLiveCopy();
  if (problem) {
    return (
      <Banner tone="warn" actions={<Button onPress={() => void resumeLiveCopy().catch(reportFailure)}>Resume</Button>}>
        The live copy in “{folder?.name}” has stopped: {problem}
      </Banner>
    );
  }
  if (!due || folder) return null;
  const actions = (
    <>
      <SaveArchive />
      {canKeepLiveCopy && <Button onPress={() => void pickLiveFolder().catch(reportFailure)}>Keep a live copy…</Button>}
    </>
  );
  return (
    <Banner tone="warn" actions={actions} onDismiss={dismissReminder}>
      The browser has not agreed to keep your work, and may clear it when the disk runs low. Make a backup.
    </Banner>
  );
}

export function StorageBanners({ images }: { images: ImageFiles }) {
  return (
    <>
      <SaveFailure />
      <ImageTrouble images={images} />
      <BackupReminder />
    </>
  );
}
