import { lazy, Suspense } from 'react';
import { labelMethodsThat } from '../../jobs/options';
import { CoverCanvas } from '../canvas/CoverCanvas';
import { useRun } from '../runs/run';
import { useWorkspace } from '../workspace';
import { useTrainingTab } from './training-tab';

const BagCard = lazy(async () => ({ default: (await import('../watch/BagCard')).BagCard }));
const ContactSheet = lazy(async () => ({ default: (await import('../review/ContactSheet')).ContactSheet }));
const TrainingView = lazy(async () => ({ default: (await import('./TrainingView')).TrainingView }));

export function StageView() {
  const stage = useWorkspace((workspace) => workspace.stage);
  const tab = useTrainingTab();
  const hasBags = useRun((run) => labelMethodsThat('showsBags').includes(run?.method ?? ''));
  if (stage === 'review' || (stage === 'train' && tab !== 'images')) {
    return (
      <CoverCanvas>
        <Suspense>{stage === 'review' ? <ContactSheet /> : <TrainingView />}</Suspense>
      </CoverCanvas>
    );
  }
  return <Suspense>{stage === 'learn' && hasBags && <BagCard />}</Suspense>;
}
