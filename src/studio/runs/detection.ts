/** Runs the detector, and stores its suggestions section by section, so that it can stop and go on. */
import { min } from 'd3-array';
import type { BackendChoice } from '../../jobs/options';
import { newClass } from '../../project/classes';
import { added } from '../../project/edit';
import type { Project } from '../../project/project';
import { addDisputes, dropDisputes } from '../review/dispute-store';
import { findDisputes } from '../review/disputes';
import { suggest, withdrawSuggestions } from '../review/suggestions';
import { commit, currentProject } from '../session';
import { classIdsOf } from './model-classes';
import { applyThresholds, type Model } from './models';
import { withOptions } from './request';
import { conduct } from './run';
import { type Cursor, cursorAfter, type Part, partOf, partsFrom } from './sections';
import { EMPTY_TRACE, type EventOf } from './trace';
import { noteProgress, type Search, setUnfinished } from './unfinished';

/** Findings are kept down to this share of the lowest threshold, so that the score slider can also go down. */
const KEPT_BELOW_THRESHOLD = 0.5;

function storeSection(
  project: Project,
  classIds: Search['classIds'],
  { area }: Part,
  { imageId, section, detections }: EventOf<'detections'>,
): void {
  if (!project.get('image', imageId)) return;
  if (section === 0) {
    project.apply(withdrawSuggestions(project, imageId, area));
    dropDisputes(imageId, area);
  }

  const findings = detections.flatMap(({ className, box, score }) => {
    const classId = classIds.get(className);
    return classId && project.get('class', classId) ? { classId, box, score } : [];
  });
  project.apply(suggest(project, imageId, findings));
  addDisputes(imageId, findDisputes(project, imageId, findings));
}

/** Says whether every part was searched. */
export async function resumeDetection({ request, classIds }: Search, start: Cursor): Promise<boolean> {
  const project = currentProject();
  const { parts } = request.options;
  let cursor = start;
  const completed = await conduct({
    records: [...project.all('class'), ...project.all('image')],
    lastSaved: () => cursor,
    remainder: () => ({ request: withOptions(request, { parts: partsFrom(parts, cursor) }), trace: EMPTY_TRACE }),
    async onEvent(event) {
      if (event.type !== 'detections') return;
      const part = partOf(parts, cursor, event);
      storeSection(project, classIds, parts[part], event);
      cursor = cursorAfter(part, event);
      await noteProgress('detectCursor', cursor);
    },
  });
  if (completed) await noteProgress('detect', undefined);
  return completed;
}

/** A model that was trained elsewhere may know classes that the project lacks. */
function addMissingClasses(project: Project, model: Model): void {
  const known = classIdsOf(project, model);
  const missing = model.info.classNames.filter((name) => !known.has(name));
  commit(missing.map((name, pending) => added(newClass(project, name, pending))));
}

export async function startDetection(model: Model, parts: Part[], backend: BackendChoice): Promise<boolean> {
  const project = currentProject();
  addMissingClasses(project, model);
  applyThresholds(model);
  const minScore = KEPT_BELOW_THRESHOLD * (min(model.info.thresholds ?? []) ?? 0);
  const request = { job: 'detect', backend, options: { model: model.bytes, parts, minScore } } as const;
  const search = { request, classIds: classIdsOf(project, model) };
  const cursor = { part: 0, section: 0 };
  void setUnfinished('detectCursor', cursor);
  void setUnfinished('detect', search);
  return resumeDetection(search, cursor);
}
