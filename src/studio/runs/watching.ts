/** Which live views are open, and the latest that each was sent. Tensors are read back only for open ones. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { BagView, TeacherView, View, Watch } from '../../jobs/events';
import { useWorkspace } from '../workspace';

export interface Seen<V> {
  step: number;
  view: V;
}

export const useSeen = create<{ bag?: Seen<BagView>; teacher?: Seen<TeacherView>; firstTeacher?: Seen<TeacherView> }>(
  () => ({}),
);

export function see(step: number, view: View): void {
  if (view.kind === 'bag') useSeen.setState({ bag: { step, view } });
  else useSeen.setState(({ firstTeacher = { step, view } }) => ({ teacher: { step, view }, firstTeacher }));
}

let wanted: Watch = {};

/** Asks for an object's bag, or for the teacher's view, while a component is mounted. */
export function useWatch({ objectId, teacher }: Pick<Watch, 'objectId' | 'teacher'>): void {
  useEffect(() => {
    wanted = { objectId, teacher };
    return () => void (wanted = {});
  }, [objectId, teacher]);
}

export const currentWatch = (): Watch =>
  document.hidden ? {} : { ...wanted, imageId: useWorkspace.getState().imageId };
