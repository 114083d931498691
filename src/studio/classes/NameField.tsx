import { useState } from 'react';
import type { ClassRecord } from '../../project/records';
import { TextField } from '../ui/TextField';
import { nameFault } from './actions';

interface NameFieldProps {
  /** The class being renamed. Without it, the field names new ones. */
  renaming?: ClassRecord;
  onName: (name: string) => void;
  onLeave?: () => void;
}

/** Enter or leaving the field takes the name, and Escape drops it. */
export function NameField({ renaming, onName, onLeave }: NameFieldProps) {
  const initial = renaming?.name ?? '';
  const [text, setText] = useState(initial);
  const name = text.trim();
  const fault = name ? nameFault(name, renaming?.id) : undefined;

  function leave() {
    setText(initial);
    onLeave?.();
  }

  function submit() {
    if (fault) return;
    if (name && name !== initial) onName(name);
    leave();
  }

  return (
    <TextField
      label={renaming ? `New name for ${renaming.name}` : 'Add a class'}
      hideLabel
      placeholder={renaming ? undefined : 'Add a class, such as “ship”'}
      autoFocus={!!renaming}
      value={text}
      error={fault}
      onChange={setText}
      onBlur={submit}
      onKeyDown={({ key, nativeEvent, currentTarget }) => {
        if (nativeEvent.isComposing) return;
        if (key === 'Enter') submit();
        if (key === 'Escape' && text === '') (currentTarget as HTMLElement).blur();
        if (key === 'Escape') leave();
      }}
    />
  );
}
