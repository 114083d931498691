import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { sum } from 'd3-array';
import { chromiumOptions } from '../chromium';
import { serveStudio } from '../studio-server';
import type { Part, Trial } from './part';

const PATIENCE_MS = 600_000;

export interface Tab extends Trial {
  page: Page;
  /** Notes the processor time of all the browser's processes, until `work` is done and saved, divided by `repeats`. */
  time: (feature: string, work: () => Promise<unknown>, repeats?: number) => Promise<void>;
}

/** By a test id, since finding by role makes the page work for as long as it is waited on. */
export const untilSaved = (page: Page): Promise<void> =>
  page.getByTestId('save-state').getByText('Saved', { exact: true }).waitFor();

/** Gives a part a new browser, with its profile on disk. */
export const inTab =
  (use: (tab: Tab) => Promise<void>): Part =>
  async (trial) => {
    const { server, baseURL } = await serveStudio();
    const context = await chromium.launchPersistentContext(join(trial.folder, 'profile'), {
      ...chromiumOptions(),
      baseURL,
      serviceWorkers: 'block',
      // An animation costs time for as long as a busy machine lets it run.
      reducedMotion: 'reduce',
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const [page] = context.pages();
    const devtools = await context.browser()?.newBrowserCDPSession();
    const spent = async () =>
      sum((await devtools?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [], (p) => p.cpuTime);
    const time: Tab['time'] = async (feature, work, repeats = 1) => {
      const before = await spent();
      await work();
      await untilSaved(page);
      trial.note(feature, ((await spent()) - before) / repeats);
    };
    try {
      await use({ ...trial, page, time });
    } finally {
      await context.close();
      await server?.close();
    }
  };
