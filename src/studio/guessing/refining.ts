/** Once a labeller is trained, it replaces each fresh guess with a box of its own. */
import type { LabelMethod } from '../../jobs/options';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';
import { useChoices } from '../runs/choices';
import { runJob } from '../runs/jobs';
import { byId, storeBoxes } from '../runs/machine-boxes';
import { useModels } from '../runs/models';
import { useRun } from '../runs/run';
import { useWorkspace } from '../workspace';
import { Backlog } from './backlog';
import { oneAtATime } from './one-at-a-time';
import { objectsAround } from './question';

/** Returns a function to hand freshly guessed objects to. During a long run they wait for its end. */
export function startRefining(project: Project, closed: AbortSignal): (objects: readonly ObjectRecord[]) => void {
  const backlog = new Backlog();

  const wake = oneAtATime(async () => {
    const batch = !closed.aborted && !useRun.getState() && backlog.take(useWorkspace.getState().imageId);
    if (!batch) return false;
    const { labeller } = useModels.getState();
    const image = project.get('image', batch.imageId);
    const wanted = batch.ids
      .filter((id) => project.get('machine', id)?.source === 'guess')
      .flatMap((id) => project.get('object', id) ?? [])
      .filter(({ classId }) => labeller?.info.classNames.includes(project.get('class', classId)?.name ?? ''));
    if (!labeller || !image || !wanted.length) return true;

    const asked = byId(wanted);
    const objectIds = [...asked.keys()];
    const objects = objectsAround(project, wanted);
    const { backend, label } = useChoices.getState();
    const method = labeller.info.method as LabelMethod;
    const options = { method, from: labeller.bytes, steps: 0, objectIds, effort: label.effort, seed: 0, settings: {} };
    const boxes = objects.flatMap(({ id }) => project.get('machine', id) ?? []);
    await runJob({ job: 'label', backend, options }, [...project.classes(), image, ...objects, ...boxes], {
      abandon: closed,
      onEvent: (event) => void (event.type === 'boxes' && project.apply(storeBoxes(project, event.boxes, asked))),
    });
    return true;
  });

  closed.addEventListener(
    'abort',
    useRun.subscribe((run) => run ?? wake()),
  );
  return (objects) => {
    if (!useModels.getState().labeller && !useRun.getState()) return;
    for (const object of objects) backlog.add(object);
    wake();
  };
}
