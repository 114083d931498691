import type { Project } from '../../project/project';
import type { ImageRecord, ProjectRecord } from '../../project/records';
import type { Sighting } from './sightings';

/** Some images with all that is marked on them, and every class. */
export function recordsOf(project: Project, images: readonly ImageRecord[]): ProjectRecord[] {
  const marks = images.flatMap(({ id }) => {
    const objects = project.objectsOn(id);
    const machineBoxes = objects.flatMap((object) => project.get('machine', object.id) ?? []);
    return [...project.onImage('area', id), ...objects, ...machineBoxes, ...project.onImage('suggestion', id)];
  });
  return [...project.classes(), ...images, ...marks];
}

/** Sightings of other images stay behind: in a merge, they would read as deletions. */
export function sightingsOf(sightings: readonly Sighting[], images: readonly ImageRecord[]): Sighting[] {
  const wanted = new Set(['', ...images.map(({ id }) => id)]);
  return sightings.filter(([imageId]) => wanted.has(imageId));
}
