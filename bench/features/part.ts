/** One go at some features. */
export interface Trial {
  /** Empty, and removed afterwards. */
  folder: string;
  /** How many times the size of the small input. */
  scale: number;
  /** In seconds of processor time. */
  note: (feature: string, seconds: number) => void;
}

/** Features that share an input, and so are run together. */
export type Part = (trial: Trial) => Promise<void>;
