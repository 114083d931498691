import { isFinished } from '../../project/ground';
import { LOOKS } from '../canvas/looks';
import type { Mark } from '../canvas/marks';
import { CommandIcon } from '../commands/CommandButton';
import { currentProject, useProject } from '../session';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { counted } from '../ui/words';
import { useStudioValue, useWorkspace } from '../workspace';
import { accept, difficult, duplicate, remove, swapHeading } from './commands';
import { reclassifySelection, selectedMarks, soleMark } from './edits';
import './selection.css';

function describe({ record, look }: Mark): string {
  if (record.kind === 'area') return isFinished(currentProject(), record) ? 'Finished area' : 'Unfinished area';
  if (record.kind === 'suggestion') return `Suggestion, score ${record.score.toFixed(2)}`;
  return look === 'user' && !record.box ? 'Your upright box' : LOOKS[look].name;
}

function sharedClass(): string | undefined {
  const classIds = new Set(selectedMarks().map(({ record }) => (record.kind === 'area' ? undefined : record.classId)));
  return classIds.size === 1 ? [...classIds][0] : undefined;
}

function ClassOfSelection() {
  const [project] = useProject('class');
  const options = project.classes().map(({ id, name }) => ({ value: id, label: name }));
  const classId = useStudioValue(sharedClass);
  return (
    <Select label="Class of the selection" hideLabel options={options} value={classId} onChange={reclassifySelection} />
  );
}

function Title() {
  return useStudioValue(() => {
    const mark = soleMark();
    return mark ? describe(mark) : counted(useWorkspace.getState().selection.size, 'object');
  });
}

/** What is selected, and what can be done to it. Each part reads a plain value, so a drag renders none of it again. */
export function SelectionPanel() {
  const isEmpty = useWorkspace(({ selection }) => !selection.size);
  const isArea = useStudioValue(() => soleMark()?.record.kind === 'area');
  if (isEmpty) return null;
  return (
    <div className="selection-panel" role="group" aria-label="Selection">
      <Section title={<Title />} actions={<CommandIcon command={remove} tipSide="top" />}>
        {!isArea && (
          <div className="row">
            <ClassOfSelection />
            {[accept, swapHeading, duplicate, difficult].map((command) => (
              <CommandIcon key={command.label} command={command} tipSide="top" />
            ))}
          </div>
        )}
      </Section>
    </div>
  );
}
