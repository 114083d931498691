import { useEffect } from 'react';
import { create } from 'zustand';
import type { Command } from './command';

export interface CommandGroup {
  /** The heading in the list of keys. */
  title: string;
  commands: readonly Command[];
}

export const useCommandGroups = create<readonly CommandGroup[]>(() => []);

/** Binds the keys of some commands, and lists them in the help, while a component is mounted. The latest group wins a key. */
export function useCommands(title: string, commands: readonly Command[]): void {
  useEffect(() => {
    const group = { title, commands };
    useCommandGroups.setState((groups) => [...groups, group], true);
    return () => useCommandGroups.setState((groups) => groups.filter((other) => other !== group), true);
  }, [title, commands]);
}
