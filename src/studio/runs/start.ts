import { group } from 'd3-array';
import type { Edit } from '../../project/edit';
import type { Project } from '../../project/project';
import type { ObjectRecord, SuggestionRecord } from '../../project/records';
import { currentMarks } from '../canvas/mark-index';
import { followEdits, forEachProject } from '../each-project';
import { reportFailure } from '../notices';
import { restoreDisputes } from '../review/dispute-store';
import { orphanKeeper } from '../review/orphans';
import { withdrawDuplicates } from '../review/suggestions';
import { beforeClosing } from '../storage/storage';
import { forgetBoxes } from '../watch/before';
import { useWorkspace } from '../workspace';
import { lookForGpu } from './choices';
import { restoreModels } from './models';
import { windUp } from './run';
import { restoreUnfinished } from './unfinished';
import { forgetSeen } from './watching';

/** Only the open image is sure to have an index, and building one would cost more than looking at them all. */
function suggestionsNear(project: Project, imageId: string, objects: readonly ObjectRecord[]): SuggestionRecord[] {
  if (imageId !== useWorkspace.getState().imageId) return project.onImage('suggestion', imageId);
  return [...new Set(objects.flatMap(({ id }) => currentMarks().suggestionsAt(id)))];
}

function withdrawAnswered(project: Project, edit: Edit): void {
  const fresh = edit.flatMap(({ before, after }) => (!before && after?.kind === 'object' ? after : []));
  for (const [imageId, objects] of group(fresh, (object) => object.imageId)) {
    if (!project.countOnImage('suggestion', imageId)) continue;
    // Later, so that every listener hears of the user's edit before this one.
    queueMicrotask(() =>
      project.apply(withdrawDuplicates(project, suggestionsNear(project, imageId, objects), objects)),
    );
  }
}

/** Brings back each project's models and unfinished work when it opens, and winds up its run when it closes. */
export function startRuns(): void {
  void lookForGpu();
  beforeClosing(windUp);
  forEachProject((project, closed) => {
    forgetSeen();
    forgetBoxes();
    Promise.all([restoreModels(closed), restoreUnfinished(closed), restoreDisputes(closed)]).catch(reportFailure);
    followEdits(project, closed, (edit) => withdrawAnswered(project, edit));
    followEdits(project, closed, orphanKeeper(project));
  });
}
