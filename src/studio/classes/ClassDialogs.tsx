import { useState } from 'react';
import { membersOf, mergeClass, removeClass } from '../../project/classes';
import type { ClassRecord } from '../../project/records';
import { commit, currentProject } from '../session';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Select } from '../ui/Select';
import { counted } from '../ui/words';

interface ClassDialogProps {
  record: ClassRecord;
  onClose: () => void;
}

export function DeleteDialog({ record, onClose }: ClassDialogProps) {
  const project = currentProject();
  const members = membersOf(project, record.id);
  const objects = members.filter((member) => member.kind === 'object');
  const suggestions = members.filter((member) => member.kind === 'suggestion' && !member.rejected);
  const images = new Set(objects.map(({ imageId }) => imageId));
  const actions = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="danger" onPress={() => commit(removeClass(project, record))}>
        Delete class
      </Button>
    </>
  );
  return (
    <Dialog title={`Delete “${record.name}”?`} onClose={onClose} actions={actions}>
      <p>
        {objects.length
          ? `This also deletes its ${counted(objects.length, 'object')}, on ${counted(images.size, 'image')}.`
          : 'It has no objects.'}
        {suggestions.length > 0 && ` Its ${counted(suggestions.length, 'suggestion')} will go too.`}
      </p>
      <p className="muted">Undo brings it all back, until this tab is closed.</p>
    </Dialog>
  );
}

export function MergeDialog({ record, onClose }: ClassDialogProps) {
  const project = currentProject();
  const options = project
    .classes()
    .filter(({ id }) => id !== record.id)
    .map(({ id, name }) => ({ value: id, label: name }));
  const [intoId, setIntoId] = useState(options[0].value);
  const actions = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="primary" onPress={() => commit(mergeClass(project, record, intoId))}>
        Merge
      </Button>
    </>
  );
  return (
    <Dialog title={`Merge “${record.name}”`} onClose={onClose} actions={actions}>
      <Select label="Into" options={options} value={intoId} onChange={setIntoId} />
      <p className="muted">
        {counted(project.countOfClass(record.id), 'object')} will change class. Ground stays finished only where it is
        finished for both.
      </p>
    </Dialog>
  );
}
