import { expect, type Page } from '@playwright/test';
import { sampleScenes } from '../../src/imagery/sample';

/** The truth of the sample's pictures, in the order of the image list. */
export const SAMPLE = sampleScenes();

/** Loads the studio and presses "Try the sample". Its first picture is then open, and all is saved. */
export async function openSample(page: Page) {
  await page.goto('/');
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await expect(page.getByText('These pictures are drawn')).toBeVisible();
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
}
