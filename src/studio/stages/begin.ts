/** Starts training, and takes the user to where it can be seen. */
import { holdOutForScore } from '../../jobs/hold-out';
import { currentRequest } from '../runs/choices';
import type { TrainingJob } from '../runs/request';
import { EMPTY_TRACE } from '../runs/trace';
import { heldOutGround, runTraining } from '../runs/training';
import type { Checkpoint } from '../runs/unfinished';
import { commit, currentProject } from '../session';
import { rememberBoxes } from '../watch/before';
import { useWorkspace } from '../workspace';
import { showTrainingTab } from './training-tab';

export async function resume(checkpoint: Checkpoint): Promise<void> {
  const { job } = checkpoint.request;
  useWorkspace.setState({ stage: job === 'label' ? 'learn' : 'train' });
  if (job === 'label') rememberBoxes();
  else showTrainingTab('live');
  await runTraining(checkpoint);
}

export function begin(job: TrainingJob): Promise<void> {
  const project = currentProject();
  if (job === 'train') commit(holdOutForScore(project));
  return resume({ request: currentRequest(job), trace: EMPTY_TRACE, unseenGround: heldOutGround(project) });
}
