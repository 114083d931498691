/** Label files that other tools wrote. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openImages } from '../../src/cli/images';
import { addLabels } from '../../src/cli/labels';
import { image } from '../../src/formats/testing/files';
import { Project } from '../../src/project/project';

const FOLDER = '../shared/formats';

const blank = (name, width, height) => image(name, { width, height });
const text = (file) => readFileSync(`${FOLDER}/${file}`, 'utf8');

const cvatImages = (file) =>
  [...text(file).matchAll(/<image .*?name="(.*?)" width="(\d+)" height="(\d+)"/g)].map(([, name, width, height]) =>
    blank(name, Number(width), Number(height)),
  );

const taskImages = (file) =>
  JSON.parse(text(file)).map(({ annotations: [{ result }] }, i) =>
    blank(`image${i + 1}.jpg`, result[0].original_width, result[0].original_height),
  );

function poseImages(file) {
  const { imagePath, imageWidth, imageHeight } = JSON.parse(text(file));
  return [blank(imagePath, imageWidth, imageHeight)];
}

/** The labels, their images, and how many objects they give or why they give none. */
const CASES = [
  ['cvat/points.xml', cvatImages, 364],
  ['cvat/quarter-turn.xml', cvatImages, 38],
  ['cvat/slight-turn.xml', cvatImages, 24],
  ['cvat/video-tracks.xml', 'dota', 'video tracks'],
  ['label-studio/data_obb.json', taskImages, 25],
  ['label-studio/data_keypoints.json', taskImages, 4],
  ['rolabelimg', 'rolabelimg', 15],
  ['labelme/primitives.json', 'labelme', 6],
  ['labelme/human-pose.json', poseImages, 17],
  ['dior-r', 'dior-r', 1],
  ['hrsc', () => [blank('100000006.bmp', 1172, 816)], 1],
  ['yolo-obb/courts', 'yolo-obb/courts', 24],
  ['yolo-obb/polygons/data.yaml', 'yolo-obb/polygons', 6],
  ['dota', 'dota', 64],
  ['coco/coco_sample_file.json', 'geotiff', 5],
  ['coco/coco_sample_2.json', 'geotiff', 43],
  ['geojson/geotiff_labels.geojson', 'geotiff', 43],
  ['geojson/cities.geojson', 'geotiff/sample_geotiff.tif', 'outside the images: 114'],
  ['csv', () => [blank('2019_BLAN_3_751000_4330000_image_crop.jpg', 1000, 1000)], 4],
];

for (const [labels, images, expected] of CASES) {
  test(labels, async () => {
    const project =
      typeof images === 'string' ? (await openImages(`${FOLDER}/${images}`)).project : new Project(images(labels));
    const adding = addLabels(project, { labels: [`${FOLDER}/${labels}`] });
    if (typeof expected === 'string') return expect(adding).rejects.toThrow(expected);
    await adding;
    expect(project.count('object')).toBe(expected);
  });
}
