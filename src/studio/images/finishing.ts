/** Finishing ground. What is unmarked there trains as background, so its open suggestions get a verdict first. */
import { create } from 'zustand';
import { centreOf } from '../../geometry/box';
import { rectContains } from '../../geometry/rect';
import { setFinished } from '../../project/ground';
import type { AreaRecord, ImageRecord, SuggestionRecord } from '../../project/records';
import { acceptSuggestion, isOffered, rejectSuggestion } from '../../project/suggestions';
import { forEachProject } from '../each-project';
import { commit, currentProject } from '../session';
import { useWorkspace } from '../workspace';

type Ground = ImageRecord | AreaRecord;

interface Question {
  ground: Ground;
  /** Those that the user saw. A search that is under way may add more. */
  suggestions: SuggestionRecord[];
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

/** One undo step. */
export function settleAndFinish({ ground, suggestions, afterwards }: Question, verdict: 'accept' | 'reject'): void {
  const project = currentProject();
  const verdicts = suggestions
    .flatMap(({ id }) => project.get('suggestion', id) ?? [])
    .flatMap((open) => (verdict === 'accept' ? acceptSuggestion(project, open) : rejectSuggestion(open)));
  commit([...verdicts, setFinished(project, ground, true)]);
  cancelFinishing();
  afterwards?.();
}

export function finishGround(ground: Ground, afterwards?: () => void): void {
  const question = { ground, suggestions: openSuggestionsOn(ground), afterwards };
  if (question.suggestions.length) useFinishing.setState({ question });
  else settleAndFinish(question, 'accept');
}
