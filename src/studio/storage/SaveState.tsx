import { Check, CircleAlert, Download, RefreshCw } from 'lucide-react';
import { showDialog } from '../projects/dialogs';
import { Button } from '../ui/Button';
import { Popover } from '../ui/Popover';
import { useAccess } from './open-project';
import { useSaving } from './outbox';
import './save-state.css';
import { SpaceUsed } from './SpaceUsed';

const LOOKS = {
  saved: { icon: Check, text: 'Saved', about: 'All your work is saved in this browser. Nothing is uploaded.' },
  saving: { icon: RefreshCw, text: 'Saving…', about: 'Your latest changes or images are being written to the disk.' },
  failed: { icon: CircleAlert, text: 'Not saved', about: 'Your latest changes are only in this tab.' },
};

export function SaveState() {
  const state = useSaving(({ failure, waiting }) => (failure ? 'failed' : waiting ? 'saving' : 'saved'));
  if (!useAccess((access) => access.state === 'open')) return null;
  const { icon, text, about } = LOOKS[state];
  return (
    <Popover
      label="Storage"
      trigger={
        <Button variant="quiet" icon={icon} className={`save-state save-state-${state}`} data-testid="save-state">
          {text}
        </Button>
      }
    >
      <p>{about}</p>
      <SpaceUsed />
      <Button slot="close" icon={Download} onPress={() => showDialog({ kind: 'save archive' })}>
        Save an archive…
      </Button>
    </Popover>
  );
}
