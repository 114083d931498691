/** A few scenes of the drawn sample as a project: half with their true boxes, half unlabelled. */
import type { Imagery } from '../../src/imagery/imagery';
import { pictureRaster } from '../../src/imagery/picture';
import { blankPixels } from '../../src/imagery/pixels';
import { resample } from '../../src/imagery/resample';
import { SAMPLE_CLASSES, sampleScenes } from '../../src/imagery/sample';
import { intersectRects, wholeRect } from '../../src/geometry/rect';
import { newClass } from '../../src/project/classes';
import { added } from '../../src/project/edit';
import { Project } from '../../src/project/project';

const LABELLED = 2;

export function sampleProject(): { project: Project; imagery: Imagery } {
  const project = new Project([]);
  const classes = SAMPLE_CLASSES.map((name, i) => ({ ...newClass(project, name, i), id: name }));
  project.apply(classes.map(added));
  const scenes = sampleScenes().slice(0, 2 * LABELLED);
  scenes.forEach(({ name, width, height, objects }, order) => {
    const finished = order < LABELLED ? [...SAMPLE_CLASSES] : [];
    project.apply([added({ kind: 'image', id: name, name, width, height, bytes: 0, order, finished, heldOut: false })]);
    for (const [i, { className, box, click }] of order < LABELLED ? objects.entries() : []) {
      project.apply([
        added({
          kind: 'object',
          id: `${name}/${i}`,
          order: project.nextOrder(),
          imageId: name,
          classId: className,
          box,
          click,
        }),
      ]);
    }
  });

  const rasters = new Map(scenes.map(({ name, draw }) => [name, pictureRaster(draw())]));
  const read: Imagery['read'] = async (image, window, size) => {
    const inside = intersectRects(window, wholeRect(image));
    if (!inside) return blankPixels(size);
    return resample(await rasters.get(image.id)!.cover(inside, window.width / size.width), image, window, size);
  };
  return { project, imagery: { read } };
}
