/**
 * Has Ultralytics train on our YOLO-OBB export for one small epoch, and fails if it drops an image or a box.
 * Takes a folder of images and their labels, and adds boxes that overhang every edge. Needs `yolo` on PATH.
 */
import { spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { openImages } from '../../src/cli/images';
import { addLabels, writeLabels } from '../../src/cli/labels';
import { addClasses } from '../../src/formats/import/apply';
import { added, newId } from '../../src/project/edit';
import { setFinished } from '../../src/project/ground';

const [images, labels] = process.argv.slice(2);
const opened = await openImages(images);
const { project } = opened;
await addLabels(project, { labels: [labels] });
addClasses(project, ['10', '2', 'small car', 'no', 'a"b: #c', '船']);

const classes = project.classes();
for (const [i, image] of project.images().entries()) {
  const { id: imageId, width, height } = image;
  const box = [
    { cx: width + 20, cy: height / 2, w: 200, h: 80, angle: 0.5 },
    { cx: -20, cy: -10, w: 200, h: 80, angle: 0.7 },
    { cx: width / 2, cy: height - 1, w: 200, h: 80, angle: 2 },
    { cx: width / 2, cy: height / 2, w: 3 * width, h: 80, angle: 0.6 },
  ][i % 4];
  project.apply([
    added({
      kind: 'object',
      id: newId(),
      order: project.nextOrder(),
      imageId,
      classId: classes[i % classes.length].id,
      box,
    }),
  ]);
  project.apply([setFinished(project, { ...image, split: undefined }, true)]);
}

const folder = await mkdtemp(join(tmpdir(), 'pinbox-'));
await writeLabels(opened, folder, { format: 'yolo-obb' });

// Ultralytics fetches these fonts unless it has them. With no plots it never opens them.
await mkdir(join(folder, 'Ultralytics'));
for (const font of ['Arial.ttf', 'Arial.Unicode.ttf']) await writeFile(join(folder, 'Ultralytics', font), '');

function yolo(...args: string[]): string {
  const common = [
    `data=${join(folder, 'data.yaml')}`,
    `project=${folder}`,
    'imgsz=64',
    'device=cpu',
    'workers=0',
    'plots=False',
  ];
  const { stdout, stderr, status, error } = spawnSync('yolo', ['obb', ...args, ...common], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, YOLO_OFFLINE: 'true', YOLO_CONFIG_DIR: folder },
  });
  if (status !== 0) throw error ?? new Error(stdout + stderr);
  return stripVTControlCharacters(stdout + stderr);
}

const training = yolo('train', 'model=yolo11n-obb.yaml', 'pretrained=False', 'epochs=1', 'amp=False', 'name=run');
const onTrain = yolo('val', `model=${join(folder, 'run/weights/last.pt')}`, 'split=train');
await rm(folder, { recursive: true });

// The last row "all" of each run gives the images and the boxes that were loaded, of val and of train.
const loaded = [training, onTrain].map((log) => [...log.matchAll(/^\s+all\s+(\d+)\s+(\d+)/gm)].at(-1) ?? []);
const [seenImages, seenBoxes] = [1, 2].map((column) => Number(loaded[0][column]) + Number(loaded[1][column]));
console.log(
  `Ultralytics loaded ${seenImages} of ${project.count('image')} images and ${seenBoxes} of ${project.count('object')} boxes.`,
);
if (seenImages !== project.count('image') || seenBoxes !== project.count('object')) process.exitCode = 1;
