const NAMED = {
  guess: { label: 'Guess', about: 'No training: the edges and colours round each click' },
  fit: { label: 'Fit', about: 'Learns from the surest guesses and your boxes' },
  pointobb: { label: 'PointOBB', about: 'Learns to score boxes round each click' },
  'sood++': { label: 'SOOD++', about: 'Also learns from the unlabelled images' },
  sood: { label: 'SOOD', about: 'The earlier form of SOOD++' },
  'dense-teacher': { label: 'Dense Teacher', about: 'A teacher, with no weighting or transport' },
  supervised: { label: 'Supervised', about: 'Finished ground only' },
};

export const METHODS: typeof NAMED & Partial<Record<string, { label: string }>> = NAMED;

/** A model file may name a method that is not among them. */
export const methodName = (method: string): string => METHODS[method]?.label ?? method;
