/** The only request that Pinbox makes beyond its own origin, and only for a backbone that the user asked for. */
import type { ByteStore } from '../../host/host';
import { InputError, messageOf } from '../../host/input-error';
import { backboneAddress, type BackboneName, BACKBONES } from './names';
import { type Backbone, readBackbone } from './read';

/** From the cache, or else downloaded, yielding `progress` of the share that has arrived. Nothing after a stop. */
export async function* fetchBackbone<Event>(
  name: BackboneName,
  cache: ByteStore,
  stop: AbortSignal,
  progress: (share: number) => Event,
): AsyncGenerator<Event, Backbone | undefined> {
  const [key, address] = [`backbone/${name}`, backboneAddress(name)];
  const kept = await cache.get(key);
  try {
    if (kept) return readBackbone(name, kept, address);
  } catch {
    // A damaged copy is replaced.
  }
  const bytes = yield* download(name, stop, progress);
  if (!bytes) return undefined;
  const backbone = readBackbone(name, bytes, address);
  // With no room to keep it, it is downloaded again next time.
  await cache.put(key, bytes).catch(() => {});
  return backbone;
}

async function* download<Event>(
  name: BackboneName,
  signal: AbortSignal,
  progress: (share: number) => Event,
): AsyncGenerator<Event, Uint8Array<ArrayBuffer> | undefined> {
  const { title, megabytes } = BACKBONES[name];
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let [arrived, reported] = [0, 0];
  try {
    yield progress(0);
    const response = await fetch(backboneAddress(name), { signal, referrerPolicy: 'no-referrer' });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      arrived += chunk.value.length / 1e6;
      if (arrived >= reported + 1) yield progress(Math.min(1, (reported = arrived) / megabytes));
    }
  } catch (error) {
    if (signal.aborted) return undefined;
    throw new InputError(
      `${title} could not be downloaded (${messageOf(error)}). Get ${backboneAddress(name)} another way, and give it as the backbone's file.`,
    );
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
