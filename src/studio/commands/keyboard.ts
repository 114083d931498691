import { matchKeybindingPress, parseKeybinding } from 'tinykeys';
import { type Command, isEnabled } from './command';
import { useCommandGroups } from './registry';

const TEXT_OR_DIALOG = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, [role=dialog], [role=menu]';

/** Whether the focused control has its own use for a key. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest(TEXT_OR_DIALOG)) return true;
  if (key.startsWith('Arrow')) return target.matches('input');
  return (key === 'Enter' || key === ' ') && target.matches('button, input, summary, a');
}

/** A symbol is matched however it was typed: whether `?` or `+` needs Shift depends on the keyboard. */
function matches(event: KeyboardEvent, binding: string): boolean {
  if (/^\W$/.test(binding)) return event.key === binding && (event.altKey || !(event.ctrlKey || event.metaKey));
  return matchKeybindingPress(event, parseKeybinding(binding)[0]);
}

function commandFor(event: KeyboardEvent): { command: Command; binding: string } | undefined {
  for (const { commands } of useCommandGroups.getState().toReversed()) {
    for (const command of commands) {
      const binding = command.keys?.find((key) => matches(event, key));
      if (binding && isEnabled(command)) return { command, binding };
    }
  }
}

export function listenForKeys(): void {
  /** By the code of the key that is down. */
  const held = new Map<string, Command>();
  const release = (code: string) => {
    held.get(code)?.release?.();
    held.delete(code);
  };

  addEventListener('keydown', (event) => {
    const found = !event.defaultPrevented && !belongsToControl(event) && commandFor(event);
    if (!found) return;
    event.preventDefault();
    if (event.repeat && !found.command.repeats) return;
    held.set(event.code, found.command);
    found.command.run(found.binding);
  });
  addEventListener('keyup', (event) => release(event.code), { capture: true });
  addEventListener('blur', () => [...held.keys()].forEach(release));
}
