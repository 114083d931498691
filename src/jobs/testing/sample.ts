import { memoryStore } from '../../compute/testing/backends';
import { pictureRaster } from '../../imagery/picture';
import { resample } from '../../imagery/resample';
import { SAMPLE_CLASSES, sampleScenes } from '../../imagery/sample';
import { Project } from '../../project/project';

export const SCENES = sampleScenes();

/** Imagery of pictures that `pixelsOf` gives by image id. `reads` lists the ids that were asked for. */
export function imageryOf(pixelsOf) {
  const [rasters, reads] = [new Map(), []];
  const read = async (image, window, size) => {
    reads.push(image.id);
    if (!rasters.has(image.id)) rasters.set(image.id, pictureRaster(pixelsOf(image.id)));
    const whole = { x: 0, y: 0, width: image.width, height: image.height };
    return resample(await rasters.get(image.id).cover(whole, window.width / size.width), image, window, size);
  };
  return { read, reads };
}

/** The first of the sample's pictures, one for each of `roles`. `mark` gives what is known of each labelled object. */
export function sampleContext(roles, mark = ({ box }) => ({ box })) {
  const classes = SAMPLE_CLASSES.map((name, order) => ({ kind: 'class', id: name, name, order, colour: '#ffffff' }));
  const records = roles.flatMap((role, order) => {
    const { name, width, height, objects } = SCENES[order];
    const [imageId, finished] = [String(order), role === 'unlabelled' ? [] : [...SAMPLE_CLASSES]];
    const image = { kind: 'image', id: imageId, order, name, width, height, finished, heldOut: role === 'held out' };
    const marked = (finished.length ? objects : []).flatMap((object, i) => {
      const known = mark(object, i);
      return known
        ? { kind: 'object', id: `${order}-${i}`, order: i, imageId, classId: object.className, ...known }
        : [];
    });
    return [image, ...marked];
  });
  const stopping = new AbortController();
  const imagery = imageryOf((id) => SCENES[Number(id)].draw());
  const project = new Project([...classes, ...records]);
  return {
    project,
    imagery,
    backend: 'wasm',
    cache: memoryStore(),
    stop: stopping.signal,
    stopping,
    watch: () => ({}),
  };
}

/** A job's events by type. */
export async function eventsOf(job, onEvent = () => {}) {
  const events = {};
  for await (const event of job) {
    (events[event.type] ??= []).push(event);
    onEvent(event);
  }
  return events;
}
