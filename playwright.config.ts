import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './bench/chromium';

const port = Number(process.env.PINBOX_TEST_PORT ?? 4791);

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // Slow specs run only when asked for, through `npm run test:slow`.
  testIgnore: process.env.PINBOX_SLOW ? [] : ['**/slow/**'],
  // One at a time: a software adapter takes every core.
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    serviceWorkers: 'block',
    viewport: { width: 1280, height: 720 },
    launchOptions: chromiumOptions(),
  },
  webServer: { command: `node dist/cli/main.js --port ${port}`, port, reuseExistingServer: !process.env.CI },
});
