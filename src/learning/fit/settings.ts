import type { Setting, SettingsOf } from '../settings';

export const FIT_SETTINGS = {
  relabel: { about: "Revise the guesses that it learns from by the network's own answers", default: true },
  rate: { about: 'Peak learning rate', default: 0.003, range: [0, 1] },
} satisfies Record<string, Setting>;

export type FitSettings = SettingsOf<typeof FIT_SETTINGS>;
