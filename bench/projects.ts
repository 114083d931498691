/** Projects of any size, with boxes strewn at random. */
import { range } from 'd3-array';
import { randomLcg } from 'd3-random';
import { image, UTM } from '../src/formats/testing/files';
import { chain, translation } from '../src/geometry/affine';
import type { Box } from '../src/geometry/box';
import type { Size } from '../src/geometry/rect';
import { newId } from '../src/project/edit';
import { Project } from '../src/project/project';
import type { ImageRecord, ProjectRecord } from '../src/project/records';

export const OBJECTS_PER_IMAGE = 50;
const IMAGES_PER_ROW = 100;
/** In pixels. No box is as long as twice this, so all lie wholly on their image. */
const MARGIN = 30;

/** Side by side on the map. */
export const imagesOf = (count: number, fields: Partial<ImageRecord> = {}): ImageRecord[] =>
  range(count).map((i) => {
    const record = image(`${i}.jpg`, fields);
    const corner = translation((i % IMAGES_PER_ROW) * record.width, Math.floor(i / IMAGES_PER_ROW) * record.height);
    return { ...record, georeference: { ...UTM, toMap: chain(corner, UTM.toMap) } };
  });

export const randomBox = (random: () => number, { width, height }: Size): Box => ({
  cx: MARGIN + (width - 2 * MARGIN) * random(),
  cy: MARGIN + (height - 2 * MARGIN) * random(),
  w: 10 + 40 * random(),
  h: 10,
  angle: 6 * random(),
});

/** The images, finished, with one class. */
export function labelled(images: ImageRecord[], objectsPerImage = OBJECTS_PER_IMAGE): Project {
  const random = randomLcg(1);
  const objects = range(images.length * objectsPerImage).map((order): ProjectRecord => {
    const on = images[order % images.length];
    return { kind: 'object', id: newId(), order, imageId: on.id, classId: 'c', box: randomBox(random, on) };
  });
  return new Project([
    { kind: 'class', id: 'c', order: 0, name: 'ship', colour: '#ffffff' },
    ...images.map((record) => ({ ...record, finished: ['c'] })),
    ...objects,
  ]);
}
