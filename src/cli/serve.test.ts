import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { serve } from './serve';

let folder, server;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'pinbox-'));
  await mkdir(join(folder, 'studio'));
  await writeFile(join(folder, 'studio/index.html'), 'studio');
  await writeFile(join(folder, 'beside.txt'), 'private');
  server = await serve(join(folder, 'studio'), 0);
});

afterAll(async () => {
  server.close();
  await rm(folder, { recursive: true });
});

/** Unlike `fetch`, this sends the path as it is written. */
async function request(path, headers = {}) {
  const [response] = await once(get({ host: '127.0.0.1', port: server.address().port, path, headers }), 'response');
  return response.resume();
}

it('serves the studio to this machine alone, under its policy', async () => {
  const { statusCode, headers } = await request('/');
  expect([server.address().address, statusCode]).toEqual(['127.0.0.1', 200]);
  expect(headers['content-security-policy']).toContain("script-src 'self' 'wasm-unsafe-eval';");
});

it.each(['/../beside.txt', '/%2e%2e/beside.txt', '/..%2fbeside.txt', '/%00', '/%'])(
  'has nothing at %s',
  async (path) => {
    expect((await request(path)).statusCode).toBe(404);
  },
);

it('outlives a range that runs backwards', async () => {
  expect((await request('/', { range: 'bytes=4-1' })).statusCode).toBe(200);
});

it('refuses a busy port instead of moving to another', async () => {
  const { port } = server.address();
  await expect(serve(join(folder, 'studio'), port)).rejects.toThrow(`Port ${port} is in use`);
});
