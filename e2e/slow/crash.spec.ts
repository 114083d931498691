import { chromium, expect, test } from '@playwright/test';
import { randomLcg } from 'd3-random';
import { chromiumOptions } from '../../bench/chromium';
import { clickAt } from '../support/editor';
import { classRow, expectProjectReady, openSurvey, surveyArchive } from '../support/projects';

const KILLS = Number(process.env.PINBOX_KILLS ?? 50);

/** Runs in the page: reports the number of cars whenever the studio shows them as saved. */
function reportWhatIsSaved(row) {
  const report = () => {
    const state = document.querySelector('[data-testid=save-state]').textContent;
    console.log(`${state === 'Saved' ? 'saved' : 'unsaved'} ${row.textContent.replace(/\D/g, '')}`);
  };
  new MutationObserver(report).observe(document.body, { subtree: true, childList: true, characterData: true });
}

async function keepClicking(page, random) {
  for (;;) {
    await clickAt(page, [30 + 200 * random(), 30 + 200 * random()]);
    await page.keyboard.press('d');
  }
}

test('the browser is killed while editing, and every edit shown as saved is there', async ({ baseURL }, testInfo) => {
  test.setTimeout(30_000 * KILLS);
  const random = randomLcg(1);
  const shown = { saved: 0, saving: false };
  let killedWhileSaving = 0;

  for (let kills = 0; kills <= KILLS; kills++) {
    const context = await chromium.launchPersistentContext(testInfo.outputPath('profile'), {
      ...chromiumOptions(),
      baseURL,
    });
    const [page] = context.pages();
    if (kills) await page.goto('/');
    else await openSurvey(page, await surveyArchive({ images: 60, clicksPerImage: 0 }));
    await expectProjectReady(page);
    const row = classRow(page, 'car');
    expect(Number((await row.textContent()).replace(/\D/g, ''))).toBeGreaterThanOrEqual(shown.saved);
    await expect(page.getByRole('alert')).toBeHidden();
    if (kills === KILLS) {
      await context.close();
      break;
    }

    page.on('console', (message) => {
      const [state, count] = message.text().split(' ');
      if (state === 'saved') shown.saved = Number(count);
      if (state.endsWith('saved')) shown.saving = state === 'unsaved';
    });
    await row.evaluate(reportWhatIsSaved);
    const { processInfo } = await (await context.browser().newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    const clicking = keepClicking(page, random).catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve, 200 + 1000 * random()));
    // Playwright starts the browser as the leader of a process group, so this ends all its processes at once.
    process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await clicking;
    await context.close();
    killedWhileSaving += Number(shown.saving);
  }
  console.log(`${KILLS} kills, ${killedWhileSaving} of them while saving; ${shown.saved} objects shown as saved`);
  expect(shown.saved).toBeGreaterThan(KILLS / 2);
});
