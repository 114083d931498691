import { ArrowDown, ArrowUp, Ellipsis, Eye, EyeOff, Merge, Pencil, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { moveClass } from '../../project/classes';
import { updated } from '../../project/edit';
import type { ClassRecord } from '../../project/records';
import { commit, currentProject, useProjectValue } from '../session';
import { IconButton } from '../ui/Button';
import { Keys } from '../ui/Keys';
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu';
import { formatCount } from '../ui/words';
import { useWorkspace } from '../workspace';
import { KEYED_CLASSES, showClass } from './actions';
import { DeleteDialog, MergeDialog } from './ClassDialogs';
import { ColourPicker } from './ColourPicker';
import { NameField } from './NameField';

interface RowProps {
  record: ClassRecord;
  place: number;
  isLast: boolean;
}

type Task = 'rename' | 'merge' | 'delete';

function ClassMenu({ record, place, isLast, onTask }: RowProps & { onTask: (task: Task) => void }) {
  const move = (by: number) => commit(moveClass(currentProject(), record, place + by));
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${record.name}`} className="class-extra" />}>
      <MenuItem icon={Pencil} onAction={() => onTask('rename')}>
        Rename
      </MenuItem>
      <MenuItem icon={ArrowUp} isDisabled={place === 0} onAction={() => move(-1)}>
        Move up
      </MenuItem>
      <MenuItem icon={ArrowDown} isDisabled={isLast} onAction={() => move(1)}>
        Move down
      </MenuItem>
      <MenuItem icon={Merge} isDisabled={place === 0 && isLast} onAction={() => onTask('merge')}>
        Merge into…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} danger onAction={() => onTask('delete')}>
        Delete…
      </MenuItem>
    </Menu>
  );
}

function Count({ classId }: { classId: string }) {
  return (
    <span className="muted small numeric">
      {formatCount(useProjectValue((project) => project.countOfClass(classId)))}
    </span>
  );
}

export const ClassRow = memo(function ClassRow(props: RowProps) {
  const { record, place } = props;
  const [task, setTask] = useState<Task>();
  const inHand = useWorkspace(({ classId }) => classId === record.id);
  const hidden = useWorkspace(({ hiddenClasses }) => hiddenClasses.has(record.id));
  const endTask = () => setTask(undefined);

  if (task === 'rename') {
    return (
      <li>
        <NameField renaming={record} onName={(name) => commit([updated(record, { name })])} onLeave={endTask} />
      </li>
    );
  }
  return (
    <li className="row class-row">
      <ColourPicker record={record} />
      <button
        className="row grow class-name"
        aria-pressed={inHand}
        onClick={() => useWorkspace.setState({ classId: record.id })}
        onDoubleClick={() => setTask('rename')}
      >
        <span className={`grow truncate ${hidden ? 'muted' : ''}`}>{record.name}</span> <Count classId={record.id} />
      </button>
      {place < KEYED_CLASSES && <Keys binding={`${place + 1}`} />}
      <IconButton
        icon={hidden ? EyeOff : Eye}
        label={`${hidden ? 'Show' : 'Hide'} ${record.name}`}
        className={hidden ? '' : 'class-extra'}
        onPress={() => showClass(record.id, hidden)}
      />
      <ClassMenu {...props} onTask={setTask} />
      {task === 'merge' && <MergeDialog record={record} onClose={endTask} />}
      {task === 'delete' && <DeleteDialog record={record} onClose={endTask} />}
    </li>
  );
});
