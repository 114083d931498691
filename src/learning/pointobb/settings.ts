import type { Setting, SettingsOf } from '../settings';

export const POINTOBB_SETTINGS = {
  ssc: { about: 'Scale-sensitive consistency between the original and the resized view', default: true, paper: true },
  ds: { about: 'Dense-to-sparse matching: each proposal takes the angle of its own level', default: true, paper: true },
  anchor: {
    about: 'Weight of the loss that draws the instance stream and the angles to drawn boxes and trusted guesses',
    default: 1,
    range: [0, 100],
    paper: 0,
  },
  'flip-share': {
    about: 'Share of second views that are flipped, not rotated',
    default: 0.25,
    range: [0, 1],
    paper: 0.05,
  },
  'phase-2': { about: 'Share of the run before angles are learnt', default: 0.25, range: [0, 1], paper: 0.25 },
  'phase-3': { about: 'Share of the run before proposals are turned', default: 0.4, range: [0, 1], paper: 0.33 },
  'angle-steps': {
    about: 'Fewest steps before phase 3, so that a short run keeps the guessed angles',
    default: 150,
    range: [0, 1e6],
    paper: 0,
  },
  rate: { about: 'Peak learning rate', default: 0.005, range: [0, 1] },
} satisfies Record<string, Setting>;

export type PointObbSettings = SettingsOf<typeof POINTOBB_SETTINGS>;
