/** Suggestions stay out of undo, so undoing the adding of an image or a class would leave them behind. */
import { added, type Edit, removed, subjectOf } from '../../project/edit';
import type { Project } from '../../project/project';
import type { SuggestionRecord } from '../../project/records';

const addsOrRemovesOwner = (edit: Edit): boolean =>
  edit.some((change) => !(change.before && change.after) && ['image', 'class'].includes(subjectOf(change).kind));

/** Returns a listener to edits that sets aside the suggestions of what is gone, and brings them back on redo. */
export function orphanKeeper(project: Project): (edit: Edit) => void {
  let aside: SuggestionRecord[] = [];
  const isOrphan = ({ imageId, classId }: SuggestionRecord) =>
    !project.get('image', imageId) || !project.get('class', classId);

  function sort() {
    const leaving = project.all('suggestion').filter(isOrphan);
    const returning = aside.filter((suggestion) => !isOrphan(suggestion));
    aside = [...aside.filter(isOrphan), ...leaving];
    project.apply([...leaving.map(removed), ...returning.map(added)]);
  }

  // Later, so that every listener hears of the user's edit before this one.
  return (edit) => void (addsOrRemovesOwner(edit) && queueMicrotask(sort));
}
