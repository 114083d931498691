import { lazy, Suspense } from 'react';
import { useWorkspace } from '../workspace';

const PANELS = {
  click: lazy(async () => ({ default: (await import('./ClickPanel')).ClickPanel })),
  learn: lazy(async () => ({ default: (await import('./LearnPanel')).LearnPanel })),
  review: lazy(async () => ({ default: (await import('../review/ReviewPanel')).ReviewPanel })),
  train: lazy(async () => ({ default: (await import('./TrainPanel')).TrainPanel })),
  export: lazy(async () => ({ default: (await import('./DeliverPanel')).DeliverPanel })),
};

export function StagePanel() {
  const Panel = PANELS[useWorkspace((workspace) => workspace.stage)];
  return (
    <Suspense>
      <Panel />
    </Suspense>
  );
}
