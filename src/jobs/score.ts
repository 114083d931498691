import { InputError } from '../host/input-error';
import { scoreDetections, truthsOn } from '../learning/metrics';
import type { Project } from '../project/project';
import type { Detection, Scores } from './events';

export { inTheMean } from '../learning/metrics';

/** Scores detections, by image id, against the labels of every image that has any or is finished. */
export function score(project: Project, detections: ReadonlyMap<string, Detection[]>): Scores {
  const labelled = project
    .images()
    .filter((image) => image.finished.length || project.countOnImage('object', image.id));
  const truths = labelled.flatMap((image) => truthsOn(project, image));
  const found = labelled.flatMap(({ id }) =>
    (detections.get(id) ?? []).map((detection) => ({ ...detection, imageId: id })),
  );
  const scores = scoreDetections(truths, found, () => 0);
  if (!scores) throw new InputError('The labels hold too few objects for a score to mean anything.');
  return scores;
}
