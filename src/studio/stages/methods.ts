import { LABEL_MENU } from '../../jobs/options';

const NAMED = {
  ...LABEL_MENU,
  'sood++': { title: 'SOOD++', about: 'Also learns from the unlabelled images' },
  sood: { title: 'SOOD', about: 'The earlier form of SOOD++' },
  'dense-teacher': { title: 'Dense Teacher', about: 'A teacher, with no weighting or transport' },
  supervised: { title: 'Supervised', about: 'Finished ground only' },
};

export const METHODS: typeof NAMED & Partial<Record<string, { title: string }>> = NAMED;

/** A model file may name a method that is not among them. */
export const methodName = (method: string): string => METHODS[method]?.title ?? method;
