import type { LucideIcon } from 'lucide-react';
import { Button, type ButtonProps, IconButton, type IconButtonProps } from '../ui/Button';
import { Keys } from '../ui/Keys';
import { useStudioValue } from '../workspace';
import { type Command, isEnabled } from './command';

function useCommandProps(command: Command) {
  return {
    isDisabled: !useStudioValue(() => isEnabled(command)),
    'aria-pressed': useStudioValue(() => command.active?.()),
    onPress: () => {
      command.run();
      command.release?.();
    },
  };
}

/** A command as a button with its label and key. Its name is the label alone. */
export function CommandButton({
  command,
  ...props
}: { command: Command } & Pick<ButtonProps, 'variant' | 'className'>) {
  return (
    <Button {...props} {...useCommandProps(command)} icon={command.icon}>
      {command.label}
      {command.keys && <Keys binding={command.keys[0]} aria-hidden />}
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
