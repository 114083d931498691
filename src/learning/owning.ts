/** Returns what it is given, and disposes of it when its owner is done with, or fails to start. */
export type Own = <Held extends { dispose(): void }>(held: Held) => Held;

/** Does what `DisposableStack` does, which Safari lacks before 27.3. */
export async function owning<Made>(make: (own: Own) => Promise<Made>): Promise<Made & { dispose(): void }> {
  const owned: { dispose(): void }[] = [];
  const dispose = () => owned.toReversed().forEach((held) => held.dispose());
  try {
    const made = await make((held) => {
      owned.push(held);
      return held;
    });
    return { ...made, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
