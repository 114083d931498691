/** Runs a labeller or a detector's training, and stores what it delivers. */
import type { JobEvent } from '../../jobs/events';
import type { Project } from '../../project/project';
import { currentProject } from '../session';
import { byId, storeBoxes } from './machine-boxes';
import { addModel } from './models';
import { withOptions } from './request';
import { conduct, useRun } from './run';
import { Speedometer } from './speed';
import { EMPTY_TRACE } from './trace';
import { type Checkpoint, setUnfinished } from './unfinished';
import { useSeen } from './watching';

/** The ids of held-out images and areas. */
export const heldOutGround = (project: Project): string[] =>
  [...project.all('image'), ...project.all('area')].filter(({ heldOut }) => heldOut).map(({ id }) => id);

/** Says whether it came to its end, which a stop also does. */
export async function runTraining(start: Checkpoint): Promise<boolean> {
  const project = currentProject();
  const { request } = start;
  const heldOut = new Set(heldOutGround(project));
  const unseenGround = start.unseenGround.filter((id) => heldOut.has(id));
  const asked = byId(project.all('object'));
  const meter = new Speedometer(request);
  let position = start;
  useSeen.setState({}, true);

  async function onEvent(event: JobEvent) {
    const trace = useRun.getState()?.trace ?? EMPTY_TRACE;
    meter.read(event);
    if (event.type === 'boxes') project.apply(storeBoxes(project, event.boxes, asked));
    if (event.type === 'model') await addModel({ ...trace, info: event.info, bytes: event.bytes, unseenGround });
    if (event.type === 'checkpoint') {
      position = { request: withOptions(request, { from: event.bytes }), trace, unseenGround };
      await setUnfinished(request.job, position);
    }
  }

  const completed = await conduct({
    lastSaved: () => position,
    remainder: () => position,
    records: project.records(),
    onEvent,
  });
  meter.remember();
  return completed;
}
