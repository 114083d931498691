import type { Setting, SettingsOf } from '../settings';

export const FIT_SETTINGS = {
  relabel: {
    about: "How far the network's own answer may replace a guess that it learns from",
    default: 0.7,
    range: [0, 1],
  },
  rate: { about: 'Peak learning rate', default: 0.003, range: [0, 1] },
} satisfies Record<string, Setting>;

export type FitSettings = SettingsOf<typeof FIT_SETTINGS>;
