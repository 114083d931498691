import { expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { button } from './stages';

export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await download.path());
}

/** Waits for a run to end, and returns its trace. `again` is the button that then appears. */
export async function finishedTrace(page: Page, again: 'Learn again' | 'Train again', timeout: number) {
  await expect(button(page, again)).toBeVisible({ timeout });
  return JSON.parse(String(await downloaded(page, 'Download the trace')));
}
