import type { Setting, SettingsOf } from '../settings';

const SHARED = {
  'burn-in': { about: 'Share of the run that uses labelled ground alone', default: 0.75, range: [0, 1], paper: 0.036 },
  paste: { about: 'Share of patches onto which objects are pasted', default: 0.6, range: [0, 1], paper: 0 },
  memory: { about: "The EMA teacher's memory, as a share of the run", default: 0.05, range: [0, 1], paper: 0.014 },
  lambda: { about: 'Weight of the unlabelled losses', default: 1, range: [0, 100], paper: 1 },
  'pseudo-score': {
    about: 'The score at which a detection becomes a pseudo-label',
    default: 0.3,
    range: [0, 1],
    paper: 0.5,
  },
  fraction: { about: "Share of a pseudo-label's cells that are sampled", default: 1, range: [0, 1], paper: 0.25 },
  poses: { about: "The student's view is turned and scaled against the teacher's", default: true, paper: false },
  'hard-iou': { about: 'The IoU estimate above which a cell is hard (T_h)', default: 0.1, range: [0, 1], paper: 0.1 },
  psi: { about: 'How much a gap in angle adds to GAW (ψ)', default: 50, range: [0, 1000], paper: 50 },
  objectness: {
    about: "A cell's box and its GAW weight count by the teacher's score there",
    default: true,
    paper: false,
  },
  sides: { about: "The student also learns the length and width of the teacher's boxes", default: false, paper: true },
  'least-cells': { about: 'NGC runs only with this many cells (T_g)', default: 150, range: [1, 256], paper: 150 },
  epsilon: { about: "Sinkhorn's smoothing (ε)", default: 0.1, range: [0.05, 100], paper: 10 },
  debias: { about: "Take the student's transport to itself out of NGC", default: true, paper: false },
  rate: { about: 'Peak learning rate', default: 0.004, range: [0, 1] },
} satisfies Record<string, Setting>;

interface Parts {
  teacher: boolean;
  'top-cells': boolean;
  'all-cells': number;
  'sure-score': number;
  sids: boolean;
  gaw: boolean;
  aspect: boolean;
  ngc: boolean;
  noise: number;
}

const tableFor = (parts: Parts) =>
  ({
    teacher: { about: 'Learn from unlabelled ground, through an EMA teacher', default: parts.teacher },
    'top-cells': { about: 'Sample the best-scoring 3% of cells, not pseudo-labels', default: parts['top-cells'] },
    'all-cells': {
      about: "Weight of the teacher's probabilities at every cell, beside the sampled ones",
      default: parts['all-cells'],
      range: [0, 10],
      paper: 0,
    },
    'sure-score': {
      about: "The score above which the teacher's objects are pasted too",
      default: parts['sure-score'],
      range: [0, 1],
      paper: 1,
    },
    sids: { about: "SIDS: add hard cells, found by the teacher's IoU branch", default: parts.sids },
    gaw: { about: 'GAW: weigh cells by the gap in angle', default: parts.gaw },
    aspect: { about: 'GAW also weighs by aspect ratio', default: parts.aspect },
    ngc: { about: 'NGC: match the two sets of cells by optimal transport', default: parts.ngc },
    noise: {
      about: 'Deviation of the noise in the second transport (β); 0 leaves it out',
      default: parts.noise,
      range: [0, 2],
    },
    ...SHARED,
  }) satisfies Record<string, Setting>;

const NOTHING = {
  teacher: false,
  'top-cells': false,
  'all-cells': 0,
  'sure-score': 1,
  sids: false,
  gaw: false,
  aspect: false,
  ngc: false,
  noise: 0,
};

/** The rungs of the paper's ladder are settings of one method. */
export const DETECTOR_SETTINGS = {
  supervised: tableFor(NOTHING),
  'dense-teacher': tableFor({ ...NOTHING, teacher: true, 'top-cells': true }),
  sood: tableFor({ ...NOTHING, teacher: true, gaw: true, ngc: true }),
  'sood++': tableFor({
    ...NOTHING,
    teacher: true,
    'all-cells': 1,
    'sure-score': 0.5,
    sids: true,
    gaw: true,
    aspect: true,
    ngc: true,
    noise: 0.3,
  }),
};

export type DetectorSettings = SettingsOf<ReturnType<typeof tableFor>>;
