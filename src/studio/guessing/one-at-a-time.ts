import { reportFailure } from '../notices';
import { isInputError } from '../workers/remote';

/**
 * Returns a function that sets `step` going, again and again until it returns false, unless it is going already.
 * An unreadable image is passed over in silence, since the studio already asks for it to be linked again.
 */
export function oneAtATime(step: () => Promise<boolean>): () => void {
  let busy = false;
  /** Whether it was called since the step began, which may then have looked too early to see the new work. */
  let woken = false;
  const failed = (error: unknown) => {
    if (!isInputError(error)) reportFailure(error);
    return isInputError(error);
  };
  async function drain() {
    busy = true;
    // Lets the edit that woke it finish first.
    await Promise.resolve();
    do woken = false;
    while ((await step().catch(failed)) || woken);
    busy = false;
  }
  return () => {
    woken = true;
    if (!busy) void drain();
  };
}
