import { afterEach, expect, test, vi } from 'vitest';
import { memoryStore } from '../compute/testing/backends';
import { madeUpWeights } from '../learning/backbone/testing/timm';
import { backboneFor } from './backbone';

const FILE = madeUpWeights('resnet18');
const RESNET = { backbone: { name: 'resnet18' } };

function serve(respond) {
  const fetch = vi.fn(respond);
  vi.stubGlobal('fetch', fetch);
  return fetch;
}
afterEach(() => vi.unstubAllGlobals());

async function find(options, { cache = memoryStore(), stop = new AbortController().signal, earlier } = {}) {
  const search = backboneFor({ cache, stop }, options, earlier);
  for (;;) {
    const { done, value } = await search.next();
    if (done) return value;
  }
}

test('a backbone is downloaded once, and again when the copy is damaged', async () => {
  const fetch = serve(async () => new Response(FILE));
  const cache = memoryStore();
  expect((await find(RESNET, { cache })).values.get('conv1.filter')).toHaveLength(7 * 7 * 4 * 64);
  await find(RESNET, { cache });
  expect(fetch.mock.calls.map(([address]) => address)).toEqual([
    'https://huggingface.co/timm/resnet18.a1_in1k/resolve/main/model.safetensors',
  ]);
  for (const key of cache.kept.keys()) cache.kept.set(key, FILE.subarray(0, 1e5));
  expect((await find(RESNET, { cache })).name).toBe('resnet18');
  expect(fetch).toHaveBeenCalledTimes(2);
});

test('nothing is downloaded unasked, for a file that was given, or for a model that has its own', async () => {
  const fetch = serve(async () => new Response(FILE));
  const values = new Map();
  expect(await find({})).toBeUndefined();
  expect((await find({ backbone: { name: 'resnet18', values } })).values).toBe(values);
  expect((await find({}, { earlier: { backbone: 'resnet50', values } })).name).toBe('resnet50');
  expect(fetch).not.toHaveBeenCalled();
});

test('a model cannot go on with another backbone', async () => {
  await expect(find(RESNET, { earlier: { values: new Map() } })).rejects.toThrow('was not made with ResNet-18');
});

test.each([
  [async () => new Response('', { status: 403 }), /could not be downloaded \(status 403\).*backbone's file/],
  [() => Promise.reject(new TypeError('fetch failed')), /could not be downloaded \(fetch failed\)/],
  [async () => new Response('<!doctype html>'), /does not hold timm's ResNet-18/],
])('a download that fails says why, and is not kept (%#)', async (respond, message) => {
  serve(respond);
  const cache = memoryStore();
  await expect(find(RESNET, { cache })).rejects.toThrow(message);
  expect(cache.kept.size).toBe(0);
});

test('a stop during the download is no error', async () => {
  serve(async (_, { signal }) => signal.throwIfAborted());
  expect(await find(RESNET, { stop: AbortSignal.abort() })).toBeUndefined();
});
