import type { Page } from '@playwright/test';
import { group, range } from 'd3-array';
import { clickAt } from '../../e2e/support/editor';
import { chooseFormat } from '../../e2e/support/labels';
import { projectMenu } from '../../e2e/support/projects';
import { button, goToStage, pick, setUp } from '../../e2e/support/stages';
import { FORMAT_IDS, WRITERS } from '../../src/formats/table';
import { centreOf } from '../../src/geometry/box';
import { SCENE_SIDE } from '../../src/project/ground';
import { Project } from '../../src/project/project';
import { findDisputes } from '../../src/studio/review/disputes';
import { suggest } from '../../src/studio/review/suggestions';
import { counted } from '../../src/studio/ui/words';
import { timed } from '../processor-time';
import { BACKEND, harbours, scene, STEPS, survey } from './inputs';
import type { Part } from './part';
import { inTab, untilSaved } from './tab';

/** Quick features are timed this often, since processor time is counted in hundredths of a second. */
const REPEATS = 10;
/** As `sectionsOf` cuts a scene for detection. */
const SECTION_SIDE = SCENE_SIDE / 2;

const start = (page: Page) => page.goto('/').then(() => untilSaved(page));

const untilStage = (page: Page, text: string) => page.locator('.stage-bar').getByText(text, { exact: true }).waitFor();

const untilObjects = (page: Page, count: number) => untilStage(page, count ? counted(count, 'object') : 'start here');

async function open(page: Page, input: 'open-files' | 'open-folder', path: string) {
  await page.getByTestId(input).setInputFiles(path);
  await page.locator('[data-camera]').waitFor();
  await page.locator('[role=dialog]').waitFor({ state: 'hidden' });
  await untilSaved(page);
}

async function importFolder(page: Page, folder: string, objects: number) {
  await page.getByTestId('open-folder').setInputFiles(folder);
  const importing = page.locator('[role=dialog] button').getByText('Import', { exact: true });
  await importing.waitFor();
  const finished = page.getByText('Yes, they are finished');
  if (await finished.isVisible()) await finished.click();
  await importing.click();
  await page.locator('[role=dialog]').waitFor({ state: 'hidden' });
  await untilObjects(page, objects);
}

const undoAll = (page: Page) => page.keyboard.press('Control+z').then(() => untilObjects(page, 0));

const download = (page: Page, name: string | RegExp) =>
  Promise.all([page.waitForEvent('download').then((file) => file.path()), button(page, name).click()]);

async function repeat(page: Page, edit: (i: number) => Promise<unknown>) {
  for (const i of range(REPEATS)) await edit(i).then(() => untilSaved(page));
}

export const STUDIO: Record<string, Part> = {
  project: inTab(async ({ page, time, folder, scale }) => {
    const inputs = await survey(folder, scale);
    const [images, archive] = [await inputs.images(), await inputs.archive()];
    await time('Start', () => start(page));
    await time('Open a folder', () => open(page, 'open-folder', images));
    await projectMenu(page, 'New project');
    await page.getByText('Try the sample').waitFor();
    await time('Open an archive', () => open(page, 'open-files', archive));
    await time('Open after a reload', () => page.reload().then(() => untilObjects(page, inputs.objects)));
    // Along the top edge, which no box reaches.
    await time('Click, guess and save', () => repeat(page, (i) => clickAt(page, [10 + 24 * i, 2])), REPEATS);
    await time('Undo a click', () => repeat(page, () => page.keyboard.press('Control+z')), REPEATS);
    await untilObjects(page, inputs.objects);
    await projectMenu(page, 'Save an archive');
    await time('Save an archive', () => download(page, /^Save [\d,]+ images/));
  }),

  formats: inTab(async ({ page, time, folder, scale }) => {
    const { objects, labels, unlabelledArchive } = await survey(folder, scale);
    await start(page);
    await open(page, 'open-files', await unlabelledArchive());
    for (const [i, format] of FORMAT_IDS.entries()) {
      const [{ title }, files] = [WRITERS[format], await labels(format)];
      if (i) await time('Undo an import', () => undoAll(page));
      // Scored boxes come in as suggestions.
      await time(`Import ${title}`, () => importFolder(page, files, format === 'task1' ? 0 : objects));
    }
    await goToStage(page, 'Export');
    for (const { title } of FORMAT_IDS.map((format) => WRITERS[format])) {
      await chooseFormat(page, title);
      await time(`Export ${title}`, () => download(page, `Download ${title}`));
    }
  }),

  models: inTab(async ({ page, time, folder, scale }) => {
    const { images, clicks, objects } = await harbours(folder, scale);
    const run = (name: string, ending: RegExp) => async () => {
      await button(page, name).click();
      await page.getByText(ending).waitFor();
    };
    await start(page);
    await open(page, 'open-folder', images);
    await time('Guess', async () => {
      await importFolder(page, clicks, objects);
      await page.getByText(/Guessing \d/).waitFor({ state: 'hidden' });
    });
    await goToStage(page, 'Learn');
    await pick(page, 'None');
    await setUp(page, BACKEND, { Steps: STEPS });
    await time('Learn', run('Learn boxes', /^Learn again$/));
    await time('Review: accept a page', async () => {
      await goToStage(page, 'Review');
      await page.locator('[aria-label="Contact sheet"] [role=option]').first().waitFor();
      await page.keyboard.press('Shift+A');
      await page.locator('.stage-bar').getByText(`${objects} waiting`).waitFor({ state: 'hidden' });
    });
    await goToStage(page, 'Train');
    await pick(page, 'None');
    await setUp(page, BACKEND, { Steps: STEPS });
    await time('Train', run('Train detector', /^Train again$/));
    await time('Detect', run('Detect', /Detection is done/));
  }),

  scene: inTab(async ({ page, time, note, folder, scale }) => {
    const { image, labels, objects, project, record } = await scene(folder, scale);
    await start(page);
    await open(page, 'open-files', image);
    await time('Scene: import', () => importFolder(page, labels, objects));
    await time('Scene: undo the import', () => undoAll(page));

    // In Node and with no network, which would take minutes to find so many.
    const findings = project.all('object').flatMap(({ classId, box }) => (box ? { classId, box, score: 1 } : []));
    const sectionOf = ({ x, y }: { x: number; y: number }) => [x, y].map((at) => Math.floor(at / SECTION_SIDE)).join();
    const searched = new Project([record, ...project.classes()]);
    const [, seconds] = await timed(() => {
      for (const found of group(findings, ({ box }) => sectionOf(centreOf(box))).values()) {
        searched.apply(suggest(searched, record.id, found));
        findDisputes(searched, record.id, found);
      }
    });
    note('Scene: keep the detections', seconds);
  }),
};
