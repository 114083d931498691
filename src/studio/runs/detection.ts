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
import { applyThresholds, type Model } from './models';
import { withOptions } from './request';
import { conduct } from './run';
import { type Cursor, cursorAfter, type Part, partOf, partsFrom } from './sections';
import { EMPTY_TRACE, type EventOf } from './trace';
import { setUnfinished, type Unfinished } from './unfinished';

type DetectRequest = NonNullable<Unfinished['detect']>;

/** Findings are kept down to this share of the lowest threshold, so that the score slider can also go down. */
const KEPT_BELOW_THRESHOLD = 0.5;

const classIdsByName = (project: Project) => new Map(project.all('class').map(({ id, name }) => [name, id]));

function storeSection(project: Project, { area }: Part, { imageId, section, detections }: EventOf<'detections'>): void {
  if (!project.get('image', imageId)) return;
  if (section === 0) {
    project.apply(withdrawSuggestions(project, imageId, area));
    dropDisputes(imageId, area);
  }
  const classIds = classIdsByName(project);
  const findings = detections.flatMap(({ className, box, score }) => {
    const classId = classIds.get(className);
    return classId ? { classId, box, score } : [];
  });
  project.apply(suggest(project, imageId, findings));
  addDisputes(imageId, findDisputes(project, imageId, findings));
}

/** Says whether every part was searched. */
export async function resumeDetection(request: DetectRequest, start: Cursor): Promise<boolean> {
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
      storeSection(project, parts[part], event);
      cursor = cursorAfter(part, event);
      await setUnfinished('detectCursor', cursor);
    },
  });
  if (completed) await setUnfinished('detect', undefined);
  return completed;
}

/** A model that was trained elsewhere may know classes that the project lacks. */
function addMissingClasses(project: Project, names: readonly string[]): void {
  const known = classIdsByName(project);
  const missing = names.filter((name) => !known.has(name));
  if (missing.length) commit(missing.map((name, pending) => added(newClass(project, name, pending))));
}

export async function startDetection({ info, bytes }: Model, parts: Part[], backend: BackendChoice): Promise<boolean> {
  addMissingClasses(currentProject(), info.classNames);
  applyThresholds(info);
  const minScore = KEPT_BELOW_THRESHOLD * (min(info.thresholds ?? []) ?? 0);
  const request = { job: 'detect', backend, options: { model: bytes, parts, minScore } } as const;
  const cursor = { part: 0, section: 0 };
  void setUnfinished('detectCursor', cursor);
  void setUnfinished('detect', request);
  return resumeDetection(request, cursor);
}
