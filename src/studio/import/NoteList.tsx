import { examplesOf, headlineOf, type Note as ReportNote } from '../../formats/notes';
import { Note } from '../ui/Note';

import './import.css';

/** What an import or an export left out, changed or assumed. */
export function NoteList({ notes }: { notes: ReportNote[] }) {
  if (!notes.length) return null;
  return (
    <Note tone={notes.some(({ loss }) => loss) ? 'warn' : 'info'}>
      <ul className="import-notes small" tabIndex={0}>
        {notes.map((note) => (
          <li key={note.text}>
            {headlineOf(note)}
            <div className="muted">{examplesOf(note)}</div>
          </li>
        ))}
      </ul>
    </Note>
  );
}
