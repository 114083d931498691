import { useCommands } from '../commands/registry';
import { useProject } from '../session';
import { Section } from '../ui/Section';
import { useWorkspace } from '../workspace';
import { addClass, CLASS_COMMANDS } from './actions';
import './classes.css';
import { ClassRow } from './ClassRow';
import { NameField } from './NameField';

export function ClassList() {
  const [project] = useProject('class');
  const classes = project.classes();
  useCommands('Classes', CLASS_COMMANDS);
  // Export lists the classes with their counts, and needs the room.
  if (useWorkspace(({ stage }) => stage === 'export')) return null;
  return (
    <div className="class-list">
      <Section title="Classes">
        {classes.length > 0 && (
          <ul aria-label="Classes">
            {classes.map((record, place) => (
              <ClassRow key={record.id} record={record} place={place} isLast={place === classes.length - 1} />
            ))}
          </ul>
        )}
        <NameField onName={addClass} />
      </Section>
    </div>
  );
}
