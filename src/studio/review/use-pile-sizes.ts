import { useLayoutEffect, useMemo, useState } from 'react';
import { useProject } from '../session';
import { useCensus } from '../stages/use-census';
import { useWorkspace } from '../workspace';
import { allDisputes, useDisputes } from './dispute-store';
import { type PileSizes, PileTally } from './pile-sizes';
import { faultyLabels } from './queue';

export function usePileSizes(): Partial<PileSizes> {
  const [project, groundRevision] = useProject('image', 'area');
  const minScores = useWorkspace((workspace) => workspace.minScores);
  const [tallied, setTallied] = useState<PileSizes>();
  useLayoutEffect(() => {
    const tally = new PileTally(project, minScores);
    setTallied(tally.sizes());
    return project.subscribe((edit) => {
      tally.follow(edit);
      setTallied(tally.sizes());
    });
  }, [project, groundRevision, minScores]);

  // A dispute hangs on two labels and a class, so disputes are checked afresh, but only once edits have paused.
  const [census, disputes] = [useCensus(), useDisputes()];
  // eslint-disable-next-line react-hooks/exhaustive-deps -- a new census stands for the edits
  const faulty = useMemo(() => faultyLabels(project, allDisputes(), minScores), [project, minScores, census, disputes]);

  return useMemo(() => {
    const disputed = new Map(tallied?.disputes);
    for (const { classId } of faulty) disputed.set(classId, (disputed.get(classId) ?? 0) + 1);
    return { ...tallied, disputes: disputed };
  }, [tallied, faulty]);
}
