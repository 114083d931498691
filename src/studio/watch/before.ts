/** The machine boxes as they were when the labeller last started. */
import { create } from 'zustand';
import type { MachineRecord, ObjectRecord } from '../../project/records';
import { byId, storeBoxes } from '../runs/machine-boxes';
import { currentProject } from '../session';

export const useBefore = create(() => ({
  boxes: new Map<string, MachineRecord>(),
  objects: new Map<string, ObjectRecord>(),
}));

export function rememberBoxes(): void {
  const project = currentProject();
  useBefore.setState({ boxes: byId(project.all('machine')), objects: byId(project.all('object')) });
}

/** Exchanges the boxes from before with those there now, so that doing it again brings them back. */
export function swapBoxes(): void {
  const { boxes, objects } = useBefore.getState();
  rememberBoxes();
  currentProject().apply(storeBoxes(currentProject(), [...boxes.values()], objects));
}

export const forgetBoxes = (): void => useBefore.setState(useBefore.getInitialState());
