/** The score sliders' settings, which are kept with the project since counts and exports follow them. */
import * as z from 'zod';
import { projectStore } from '../storage/storage';
import { useWorkspace, type Workspace } from '../workspace';

const KEY = 'min-scores';

export function setMinScores(minScores: Workspace['minScores']): void {
  useWorkspace.setState({ minScores });
  void projectStore.keep(KEY, minScores);
}

/** Says whether any were stored. */
export async function restoreMinScores(closed: AbortSignal): Promise<boolean> {
  const minScores = await projectStore.recall(KEY, z.map(z.string(), z.number()));
  if (minScores && !closed.aborted) useWorkspace.setState({ minScores });
  return !!minScores;
}
