/** Finishing ground. What is unmarked there trains as background, so its open suggestions get a verdict first. */
import { create } from 'zustand';
import { centreOf } from '../../geometry/box';
import { rectContains } from '../../geometry/rect';
import { added, type Edit, subjectOf } from '../../project/edit';
import { setFinished } from '../../project/ground';
import type { Project } from '../../project/project';
import type { AreaRecord, ImageRecord, SuggestionRecord } from '../../project/records';
import { acceptSuggestion, isOffered, rejectSuggestion } from '../../project/suggestions';
import { forEachProject } from '../each-project';
import { commit, currentHistory, currentProject } from '../session';
import { useWorkspace } from '../workspace';

type Ground = ImageRecord | AreaRecord;

interface Question {
  grounds: readonly Ground[];
  /** Those that the user saw. A search that is under way may add more. */
  suggestions: SuggestionRecord[];
  /** A move of finished areas, which waits for the answer. */
  move?: Edit;
  afterwards?: () => void;
}

export const useFinishing = create<{ question?: Question }>(() => ({}));

export const cancelFinishing = (): void => useFinishing.setState({ question: undefined });

forEachProject(cancelFinishing);

function openSuggestionsOn(ground: Ground): SuggestionRecord[] {
  const { minScores } = useWorkspace.getState();
  return currentProject()
    .onImage('suggestion', ground.kind === 'area' ? ground.imageId : ground.id)
    .filter((suggestion) => isOffered(suggestion, minScores))
    .filter(({ box }) => ground.kind === 'image' || rectContains(ground.rect, centreOf(box)));
}

/** An area that has only just been drawn is added as it is finished, so a cancelled one leaves nothing behind. */
function finishing(project: Project, ground: Ground): Edit {
  const stored = project.get(ground.kind, ground.id);
  if (stored) return [setFinished(project, stored, true)];
  return ground.kind === 'area' ? [added(subjectOf(setFinished(project, ground, true)))] : [];
}

/** One undo step. */
export function settleAndFinish(
  { grounds, suggestions, move = [], afterwards }: Question,
  verdict: 'accept' | 'reject',
): void {
  const project = currentProject();
  const verdicts = suggestions
    .flatMap(({ id }) => project.get('suggestion', id) ?? [])
    .flatMap((open) => (verdict === 'accept' ? acceptSuggestion(project, open) : rejectSuggestion(open)));
  commit([...verdicts, ...move, ...grounds.flatMap((ground) => finishing(project, ground))]);
  cancelFinishing();
  afterwards?.();
}

export function finishGround(grounds: readonly Ground[], afterwards?: () => void): void {
  const question = { grounds, suggestions: grounds.flatMap(openSuggestionsOn), afterwards };
  if (question.suggestions.length) useFinishing.setState({ question });
  else settleAndFinish(question, 'accept');
}

/** Ends the open gesture. If it brought a finished area over open suggestions, it is held back until they have a verdict. */
export function endReshaping(): void {
  const history = currentHistory();
  const move = history.pending;
  const covered = move.flatMap(({ before, after }) =>
    before?.kind === 'area' && after?.kind === 'area'
      ? openSuggestionsOn(after).filter(
          ({ classId, box }) => after.finished.includes(classId) && !rectContains(before.rect, centreOf(box)),
        )
      : [],
  );
  if (!covered.length) return history.end();
  history.cancel();
  useFinishing.setState({ question: { grounds: [], suggestions: [...new Set(covered)], move } });
}
