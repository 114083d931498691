import { SAMPLE_CLASSES, sampleScenes } from '../../imagery/sample';
import { newClass } from '../../project/classes';
import { added, newId, updated } from '../../project/edit';
import { browserHost } from '../host';
import { notify } from '../notices';
import { addImages, type Arrival } from '../open/add-images';
import { showOpening } from '../open/progress';
import { commit, currentProject } from '../session';
import { openImage, useWorkspace } from '../workspace';

/** Adds the sample's pictures, with every object clicked on some and none on the rest. */
export async function addSample(): Promise<void> {
  const scenes = sampleScenes();
  const arrivals: Arrival[] = [];
  for (const { name, width, height, draw } of scenes) {
    showOpening('Drawing the sample', arrivals.length / scenes.length);
    const blob = new Blob([await browserHost.encodeImage(draw(), 'image/jpeg')]);
    arrivals.push({ image: { name, width, height, bytes: blob.size }, file: { name, blob } });
  }
  const { fresh } = await addImages(arrivals, 'Sample');
  if (!fresh.length) return;

  const project = currentProject();
  const classes = SAMPLE_CLASSES.map(
    (name, i) => project.classes().find((known) => known.name === name) ?? newClass(project, name, i),
  );
  const classIds = classes.map(({ id }) => id);
  const marks = fresh.flatMap((image) => {
    const scene = scenes.find(({ name }) => name === image.name);
    if (!scene || scene.role === 'unlabelled') return [];
    const clicks = scene.objects.map(({ className, click }) => {
      const classId = classIds[SAMPLE_CLASSES.indexOf(className)];
      return added({ kind: 'object', id: newId(), order: project.nextOrder(), imageId: image.id, classId, click });
    });
    return [updated(image, { finished: classIds, heldOut: scene.role === 'held out' }), ...clicks];
  });
  commit([...classes.map(added), ...marks]);
  openImage(fresh[0].id);
  useWorkspace.setState({ classId: classIds[0] });
  notify({ tone: 'info', text: 'These pictures are drawn, not photographed. Some are clicked already.' });
}
