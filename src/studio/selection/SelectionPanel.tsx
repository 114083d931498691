import { isFinished } from '../../project/ground';
import { LOOKS } from '../canvas/looks';
import type { Mark } from '../canvas/marks';
import { CommandIcon } from '../commands/CommandButton';
import { currentProject, useProject, useProjectValue } from '../session';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { counted } from '../ui/words';
import { useWorkspace } from '../workspace';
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
  useWorkspace(({ selection }) => selection);
  const options = project.classes().map(({ id, name }) => ({ value: id, label: name }));
  const classId = useProjectValue(sharedClass);
  return (
    <Select label="Class of the selection" hideLabel options={options} value={classId} onChange={reclassifySelection} />
  );
}

/** What is selected, and what can be done to it. It reads plain values, so a drag does not render it again. */
export function SelectionPanel() {
  const { size } = useWorkspace(({ selection }) => selection);
  const isArea = useProjectValue(() => soleMark()?.record.kind === 'area');
  const settled = useProjectValue(() => ['click', 'user', 'accepted'].includes(soleMark()?.look ?? ''));
  const text = useProjectValue(() => {
    const mark = soleMark();
    return mark ? describe(mark) : counted(size, 'object');
  });
  if (!size) return null;
  return (
    <div className="selection-panel" role="group" aria-label="Selection">
      <Section title={text} actions={<CommandIcon command={remove} tipSide="top" />}>
        {!isArea && (
          <div className="row">
            <ClassOfSelection />
            {!settled && <CommandIcon command={accept} tipSide="top" />}
            <CommandIcon command={swapHeading} tipSide="top" />
            <CommandIcon command={duplicate} tipSide="top" />
            <CommandIcon command={difficult} tipSide="top" />
          </div>
        )}
      </Section>
    </div>
  );
}
