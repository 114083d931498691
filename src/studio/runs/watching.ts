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

/** In milliseconds. Drawing the teacher's view more often would take processor time from training, and be too quick to read. */
const TEACHER_INTERVAL = 1500;

let waiting: Seen<TeacherView> | undefined;
let resting: ReturnType<typeof setTimeout> | undefined;

function showWaiting(): void {
  const teacher = waiting;
  clearTimeout(resting);
  waiting = undefined;
  resting = teacher && setTimeout(showWaiting, TEACHER_INTERVAL);
  if (teacher) useSeen.setState(({ firstTeacher = teacher }) => ({ teacher, firstTeacher }));
}

export function see(step: number, view: View, atOnce: boolean): void {
  if (view.kind === 'bag') return useSeen.setState({ bag: { step, view } });
  waiting = { step, view };
  if (atOnce || !resting) showWaiting();
}

export function forgetSeen(): void {
  waiting = undefined;
  useSeen.setState({}, true);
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
