import { range } from 'd3-array';
import { MAX_CLASS_NAME, MAX_CLASSES, newClass } from '../../project/classes';
import { added } from '../../project/edit';
import type { Command } from '../commands/command';
import { reclassifySelection } from '../selection/edits';
import { commit, currentProject } from '../session';
import { isIdle } from '../tools/gesture';
import { formatCount } from '../ui/words';
import { useWorkspace } from '../workspace';

/** How many classes have a number key. */
export const KEYED_CLASSES = 9;

/** Why a name cannot be given to a class, or to a new one. */
export function nameFault(name: string, classId?: string): string | undefined {
  const others = currentProject()
    .all('class')
    .filter(({ id }) => id !== classId);
  if (others.length >= MAX_CLASSES) return `A project holds at most ${formatCount(MAX_CLASSES)} classes.`;
  if (name.length > MAX_CLASS_NAME) return `A name has at most ${MAX_CLASS_NAME} characters.`;
  if (others.some((other) => other.name === name)) return 'There is a class of that name already.';
}

export function addClass(name: string): void {
  const record = newClass(currentProject(), name);
  commit([added(record)]);
  useWorkspace.setState({ classId: record.id });
}

/** Hiding lets go of the selection, so that nothing unseen is edited. */
export function showClass(classId: string, shown: boolean): void {
  const hiddenClasses = new Set(useWorkspace.getState().hiddenClasses);
  if (shown !== hiddenClasses.has(classId)) return;
  if (shown) hiddenClasses.delete(classId);
  else hiddenClasses.add(classId);
  useWorkspace.setState({ hiddenClasses, selection: new Set() });
}

function numberKeys(label: string, modifier: string, reclassifies: () => boolean): Command {
  const keys = range(1, KEYED_CLASSES + 1).map((digit) => `${modifier}Digit${digit}`);
  return {
    label,
    keys,
    run(binding = keys[0]) {
      const classId = currentProject().classes().at(keys.indexOf(binding))?.id;
      if (!classId) return;
      useWorkspace.setState({ classId });
      if (reclassifies() && isIdle()) reclassifySelection(classId);
    },
  };
}

export const CLASS_COMMANDS = [
  // With a drawing tool, the selection is only the object drawn last, and a digit is meant for the next one.
  numberKeys('Choose a class', '', () => useWorkspace.getState().tool === 'select'),
  numberKeys('Change class', 'Shift+', () => true),
];
