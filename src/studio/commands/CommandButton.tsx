import type { LucideIcon } from 'lucide-react';
import { useCallback, useSyncExternalStore } from 'react';
import { useSession } from '../session';
import { Button, type ButtonProps, IconButton, type IconButtonProps } from '../ui/Button';
import { Keys } from '../ui/Keys';
import { useWorkspace } from '../workspace';
import { type Command, isEnabled } from './command';

/** The props of a command's button. They follow the project, its history and the workspace. */
function useCommandProps(command: Command) {
  const { project, history } = useSession();
  const subscribe = useCallback(
    (notify: () => void) => {
      const stops = [project.subscribe(notify), history.subscribe(notify), useWorkspace.subscribe(notify)];
      return () => stops.forEach((stop) => stop());
    },
    [project, history],
  );
  return {
    isDisabled: !useSyncExternalStore(subscribe, () => isEnabled(command)),
    'aria-pressed': useSyncExternalStore(subscribe, () => command.active?.()),
    onPress: () => {
      command.run();
      command.release?.();
    },
  };
}

/** A command as a button with its label and key. */
export function CommandButton({
  command,
  ...props
}: { command: Command } & Pick<ButtonProps, 'variant' | 'className'>) {
  return (
    <Button {...props} {...useCommandProps(command)} icon={command.icon} aria-label={command.label}>
      {command.label}
      {command.keys && <Keys binding={command.keys[0]} />}
    </Button>
  );
}

interface CommandIconProps extends Pick<IconButtonProps, 'tipSide'> {
  command: Command & { icon: LucideIcon };
}

/** A command as an icon, with its label and key in a tooltip. */
export function CommandIcon({ command, tipSide }: CommandIconProps) {
  const { icon, label, keys } = command;
  return <IconButton {...useCommandProps(command)} icon={icon} label={label} binding={keys?.[0]} tipSide={tipSide} />;
}
