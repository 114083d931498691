/** In seconds of processor time, which other work on the machine disturbs less than the clock. */
export async function timed<T>(work: () => T | Promise<T>): Promise<[result: T, seconds: number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}
