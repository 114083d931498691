import { Keyboard, Moon, Sun } from 'lucide-react';
import { create } from 'zustand';
import type { Command } from '../commands/command';
import { CommandIcon } from '../commands/CommandButton';
import { useCommands } from '../commands/registry';
import { OpenMenu } from '../open/OpenMenu';
import { ProjectMenu } from '../projects/ProjectMenu';
import { StageBar } from '../stages/StageBar';
import { SaveState } from '../storage/SaveState';
import { IconButton } from '../ui/Button';
import { chooseTheme, useTheme } from '../ui/theme';
import { Help } from './Help';
import { redo, undo } from './undo';

const useHelpOpen = create(() => false);

const help = {
  label: 'Keys and marks',
  icon: Keyboard,
  keys: ['?'],
  run: () => useHelpOpen.setState(true),
} satisfies Command;

const COMMANDS = [undo, redo, help];

function ThemeButton() {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <IconButton
      icon={other === 'dark' ? Moon : Sun}
      label={`Use the ${other} theme`}
      onPress={() => chooseTheme(other)}
    />
  );
}

export function TopBar({ showStages }: { showStages: boolean }) {
  const helpOpen = useHelpOpen();
  useCommands('Everywhere', COMMANDS);
  return (
    <header className="top-bar">
      <div className="row">
        <h1 className="row top-bar-name">
          <img src="icon.svg" alt="" width={20} height={20} />
          Pinbox
        </h1>
        <ProjectMenu />
        <OpenMenu />
      </div>
      <div>{showStages && <StageBar />}</div>
      <div className="row top-bar-end">
        <SaveState />
        <CommandIcon command={undo} />
        <CommandIcon command={redo} />
        <ThemeButton />
        <CommandIcon command={help} />
      </div>
      {helpOpen && <Help onClose={() => useHelpOpen.setState(false)} />}
    </header>
  );
}
