import { useState } from 'react';
import { reportFailure } from '../notices';
import { useSession } from '../session';
import { entryOf, updateEntry } from '../storage/catalogue';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { TextField } from '../ui/TextField';
import { closeDialog } from './dialogs';

export function RenameDialog() {
  const id = useSession((session) => session.id);
  const [text, setText] = useState(entryOf(id)?.name ?? '');
  const name = text.trim();
  function rename() {
    if (name) updateEntry(id, { name }).then(closeDialog, reportFailure);
  }
  return (
    <Dialog
      title="Rename the project"
      onClose={closeDialog}
      actions={
        <Button variant="primary" isDisabled={!name} onPress={rename}>
          Rename
        </Button>
      }
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          rename();
        }}
      >
        <TextField label="Name" autoFocus value={text} onChange={setText} />
      </form>
    </Dialog>
  );
}
