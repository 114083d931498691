/** Runs a labeller or a detector's training, and stores what it delivers. */
import type { JobEvent } from '../../jobs/events';
import { newId } from '../../project/edit';
import type { Project } from '../../project/project';
import type { AreaRecord, ImageRecord } from '../../project/records';
import { currentProject } from '../session';
import { byId, storeBoxes } from './machine-boxes';
import { type Model, storeModel } from './models';
import { withOptions } from './request';
import { conduct, useRun } from './run';
import { Speedometer } from './speed';
import { EMPTY_TRACE } from './trace';
import { type Checkpoint, setUnfinished } from './unfinished';
import { forgetSeen } from './watching';

/** An area goes by its place, since one that is moved or enlarged covers ground that may have been trained on. */
function keyOf(ground: ImageRecord | AreaRecord): string {
  if (ground.kind === 'image') return ground.id;
  const { x, y, width, height } = ground.rect;
  return [ground.imageId, x, y, width, height].join();
}

/** A key for each held-out image and area. */
export const heldOutGround = (project: Project): string[] =>
  [...project.all('image'), ...project.all('area')].filter(({ heldOut }) => heldOut).map(keyOf);

export async function runTraining(start: Checkpoint): Promise<void> {
  const project = currentProject();
  const { request } = start;
  const heldOut = new Set(heldOutGround(project));
  const unseenGround = start.unseenGround.filter((key) => heldOut.has(key));
  // Ground that was held out only after the checkpoint has been trained on, so a score on it would flatter.
  const scoresAreFair = new Set(unseenGround).size === heldOut.size;
  const asked = byId(project.all('object'));
  const classIds = project.classes().map(({ id }) => id);
  const meter = new Speedometer(request);
  let position = start;
  let model: Model | undefined;
  forgetSeen();

  async function onEvent(event: JobEvent) {
    const trace = useRun.getState()?.trace ?? EMPTY_TRACE;
    meter.read(event);
    if (event.type === 'boxes') project.apply(storeBoxes(project, event.boxes, asked));
    if (event.type === 'model') {
      // Scores so far were of earlier weights. The model's own come after it.
      model = {
        ...trace,
        scores: undefined,
        id: newId(),
        endedAt: Date.now(),
        info: event.info,
        bytes: event.bytes,
        unseenGround,
        classIds,
      };
      await Promise.all([storeModel(model), setUnfinished(request.job, undefined)]);
    }
    if (event.type === 'scores' && model) await storeModel({ ...model, ...trace });
    if (event.type === 'checkpoint') {
      position = { request: withOptions(request, { from: event.bytes }), trace, unseenGround };
      await setUnfinished(request.job, position);
    }
  }

  await conduct({
    lastSaved: () => position,
    remainder: () => position,
    records: project.records(),
    ignores: ({ type }) => type === 'scores' && !scoresAreFair,
    onEvent,
  });
  meter.remember();
}
