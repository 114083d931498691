/** Where in the user's input a fault lies. Lines count from 1. */
export interface Place {
  file: string;
  line?: number;
}

/** A fault that the user can mend. It is shown as its message alone, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';

  constructor(
    readonly reason: string,
    readonly place?: Place,
  ) {
    super(place ? `${place.file}${place.line === undefined ? '' : `, line ${place.line}`}: ${reason}` : reason);
  }
}

/** The message of anything thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
