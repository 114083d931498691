import type { LucideIcon } from 'lucide-react';

/** Something the user can do, declared once. Its button, its keys and its line in the help all come from this. */
export interface Command {
  label: string;
  icon?: LucideIcon;
  /** In the notation of tinykeys: `r`, `Shift+r`, `$mod+z`, `ArrowLeft`. The first is shown on the button. */
  keys?: readonly string[];
  enabled?: () => boolean;
  /** For a command that switches something on and off: whether it is on. */
  active?: () => boolean;
  /** Whether a held key runs it again and again. */
  repeats?: boolean;
  /** `binding` is the one of `keys` that was pressed. */
  run: (binding?: string) => void;
  /** Called when the key or button is let go. */
  release?: () => void;
}

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;
