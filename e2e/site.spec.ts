import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { clickAt } from './support/editor';
import { watchForLeaks } from './support/privacy';
import { expectProjectReady } from './support/projects';
import { button } from './support/stages';

const FOLDER = '/tools/pin%20box/';

/** A bare static host with the studio in a folder. It sends no headers of ours, and `publish` makes a new version. */
async function staticHost(baseURL) {
  let version = 1;
  const server = createServer(async ({ url }, response) => {
    if (!url.startsWith(FOLDER)) return response.writeHead(404).end();
    const file = await fetch(`${baseURL}/${url.slice(FOLDER.length)}`);
    response.writeHead(file.status, { 'Content-Type': file.headers.get('Content-Type') ?? 'text/plain' });
    response.write(Buffer.from(await file.arrayBuffer()));
    response.end(url.endsWith('/sw.js') ? `// ${version}` : '');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    publish: () => version++,
    stop: () => server.close().closeAllConnections(),
  };
}

test('the first screen loads under 300 kB of compressed script', async ({ page }) => {
  const scripts = new Set<string>();
  page.on('request', (request) => /\.(js|wasm)$/.test(request.url()) && scripts.add(request.url()));
  await page.goto('/', { waitUntil: 'networkidle' });
  await expect(button(page, 'Try the sample')).toBeVisible();
  let bytes = 0;
  for (const url of scripts) bytes += gzipSync(await (await page.request.get(url)).body()).length;
  console.log(`First screen: ${scripts.size} scripts, ${Math.round(bytes / 1000)} kB with gzip`);
  expect(scripts.size).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(300_000);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('from a folder of a static host it keeps to its origin, updates without reloading, and works offline', async ({
    page,
    context,
    baseURL,
  }) => {
    const host = await staticHost(baseURL);
    const leaks = await watchForLeaks(context, host.origin);
    await page.goto(host.origin + FOLDER);
    await expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller), { timeout: 40_000 }).toBe(true);

    await page.evaluate(() => (window.sameVisit = true));
    host.publish();
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByText('A new version of Pinbox is ready')).toBeVisible();
    expect(await page.evaluate(() => window.sameVisit)).toBe(true);

    host.stop();
    await page.reload();
    await button(page, 'Try the sample').click();
    await expectProjectReady(page);
    await clickAt(page, [128, 128]);
    await page.getByRole('navigation', { name: 'Stages' }).getByText('Export').click();
    await Promise.all([page.waitForEvent('download'), button(page, 'Download DOTA').click()]);
    expect(leaks).toEqual([]);

    // The page's own policy refuses another origin. This one is the test's main server, which would answer.
    const reached = await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(Boolean, () => false), baseURL);
    expect(reached).toBe(false);
    await expect.poll(() => leaks.length).toBeGreaterThan(0);
  });
});

test('over plain HTTP away from localhost, it says what is missing', async ({ page, baseURL }) => {
  // Every request is answered here, so the name is never looked up.
  await page.route('**', async (route) =>
    route.fulfill({ response: await page.request.get(baseURL + new URL(route.request().url()).pathname) }),
  );
  await page.goto('http://pinbox.test/');
  await expect(page.getByRole('dialog')).toContainText('neither WebGPU nor its storage');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('with no WebGPU, it says how to get the GPU back', async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto('/');
  await expect(page.getByText('This browser offers no WebGPU')).toContainText('graphics acceleration');
});
