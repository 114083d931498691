import { create } from 'zustand';
import type { Project } from '../../project/project';
import type { MachineRecord } from '../../project/records';
import { byId } from '../runs/machine-boxes';

/** The machine boxes as they were when the labeller last started. */
export const useBoxesBefore = create<ReadonlyMap<string, MachineRecord>>(() => new Map());

export const rememberBoxes = (project: Project): void => useBoxesBefore.setState(byId(project.all('machine')), true);
