import { create } from 'zustand';

export const TRAINING_TABS = [
  { value: 'images', label: 'Images' },
  { value: 'live', label: 'Live' },
  { value: 'curves', label: 'Curves' },
  { value: 'results', label: 'Results' },
] as const;

export type TrainingTab = (typeof TRAINING_TABS)[number]['value'];

/** What fills the middle of the studio in the training stage. */
export const useTrainingTab = create<TrainingTab>(() => 'images');

export const showTrainingTab = (tab: TrainingTab): void => useTrainingTab.setState(tab, true);
