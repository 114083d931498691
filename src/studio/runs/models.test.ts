import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { harbour } from '../review/testing/harbour';
import { startSession } from '../session';
import { useWorkspace } from '../workspace';
import { setMinScores } from './min-scores';
import { restoreModels, storeModel, useModels } from './models';
import { EMPTY_TRACE } from './trace';

vi.mock('../storage/storage', async () => {
  const { ProjectValues } = await import('../storage/values');
  return { projectStore: new ProjectValues('test') };
});

const info = { kind: 'detector', method: 'sood', classNames: ['ship'], steps: 9, thresholds: [0.3] };
const detector = { ...EMPTY_TRACE, id: 'first', info, endedAt: 1, unseenGround: [], bytes: new Uint8Array(4) };

async function minScoreAfterReload() {
  useWorkspace.setState({ minScores: new Map() });
  await restoreModels(new AbortController().signal);
  return useWorkspace.getState().minScores.get('ship');
}

test('the score slider outlasts a reload, until another detector is put in use', async () => {
  startSession('test', harbour());
  await storeModel(detector);
  setMinScores(new Map([['ship', 0.7]]));
  expect(await minScoreAfterReload()).toBe(0.7);
  expect(useModels.getState().detector.id).toBe('first');
  await storeModel({ ...detector, id: 'second' });
  expect(await minScoreAfterReload()).toBe(0.3);
});
