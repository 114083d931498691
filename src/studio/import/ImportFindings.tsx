import type { Preview } from '../../formats/import/preview';
import { Note } from '../ui/Note';
import { Disclosure } from '../ui/Section';
import { counted, formatCount } from '../ui/words';
import { NoteList } from './NoteList';

const MOST_LISTED = 12;
const MOST_FAULTS = 100;

const prose = new Intl.ListFormat('en-GB');

export const shortList = (names: string[]): string =>
  prose.format(
    names.length > MOST_LISTED
      ? [...names.slice(0, MOST_LISTED), `${formatCount(names.length - MOST_LISTED)} more`]
      : names,
  );

function describeFound({ found: { boxes, clicks, suggestions, images }, formats }: Preview): string {
  const marks = [
    boxes && counted(boxes, 'box', 'boxes'),
    clicks && counted(clicks, 'click'),
    suggestions && counted(suggestions, 'suggestion'),
  ];
  const files = [...formats].map(([title, count]) => counted(count, `${title} file`));
  return `${prose.format(marks.filter((words) => words !== 0)) || 'No objects'} on ${counted(images, 'image')}${files.length ? `, from ${prose.format(files)}` : ''}.`;
}

function Matches({ matches }: Pick<Preview, 'matches'>) {
  return (
    <table className="table small import-matches">
      <thead>
        <tr>
          <th>File</th>
          <th>Image</th>
          <th>Marks</th>
        </tr>
      </thead>
      <tbody>
        {matches.map(({ file, image, marks }, i) => (
          <tr key={i}>
            <td>{file}</td>
            <td>{image}</td>
            <td>{formatCount(marks)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ImportFindings({ preview }: { preview: Preview }) {
  const { found, fresh, newClasses, matches, scenes, notes, faults } = preview;
  const known = found.boxes + found.clicks + found.suggestions - fresh;
  return (
    <>
      <p className="import-headline">{found.images ? describeFound(preview) : 'Nothing here fits the open images.'}</p>
      {known > 0 && (
        <p className="muted">
          {formatCount(known)} of them add no new object: they repeat one, or join a click and its box.
        </p>
      )}
      {found.images > 0 && newClasses.length > 0 && <p className="muted">New classes: {shortList(newClasses)}.</p>}
      {faults.length > 0 && (
        <Note tone="error">
          <strong>{counted(faults.length, 'file')} cannot be used</strong>
          <ul className="import-notes small" tabIndex={0}>
            {faults.slice(0, MOST_FAULTS).map((fault) => (
              <li key={fault}>{fault}</li>
            ))}
          </ul>
        </Note>
      )}
      <NoteList notes={notes} />
      {scenes > 0 && !preview.groundIsKnown && (
        <Note>A large scene is finished by areas. Draw them on it after the import.</Note>
      )}
      {matches.length > 0 && (
        <Disclosure
          title={
            matches.length < found.images
              ? `Which file went to which image (the first ${matches.length})`
              : 'Which file went to which image'
          }
        >
          <Matches matches={matches} />
        </Disclosure>
      )}
    </>
  );
}
