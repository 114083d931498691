import { InputError } from '../../host/input-error';

/** Of a project's records, in the browser's storage and in an archive alike. */
export const PROJECT_VERSION = 1;

export function refuseNewer(version: number, file: string): void {
  if (version <= PROJECT_VERSION) return;
  throw new InputError(
    `was saved by a newer Pinbox (format ${version}; this one reads up to ${PROJECT_VERSION}). ` +
      'It has not been changed. Update Pinbox to open it.',
    { file },
  );
}
