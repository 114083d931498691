/** What training a detector would use, told before it starts. This file loads no TensorFlow.js. */
import { isHeldOut } from '../learning/sampling/ground';
import { isFinished, markedGround, SCENE_SIDE } from '../project/ground';
import type { Project } from '../project/project';

export interface TrainingSummary {
  /** The objects that are not held out, by what is known of them. */
  boxes: number;
  machineBoxes: number;
  clicksOnly: number;
  /** Those with any finished ground that is not held out. */
  finishedImages: number;
  heldOutImages: number;
  heldOutObjects: number;
  unlabelledImages: number;
  /** Why training cannot start. */
  missing?: string;
}

export function summariseTrainingSet(project: Project): TrainingSummary {
  const summary: TrainingSummary = {
    boxes: 0,
    machineBoxes: 0,
    clicksOnly: 0,
    heldOutObjects: 0,
    finishedImages: 0,
    heldOutImages: 0,
    unlabelledImages: 0,
  };
  let taught = 0;
  for (const image of project.images()) {
    const ground = markedGround(project, image);
    const heldOut = ground.filter((part) => part.heldOut);
    const objects = project.onImage('object', image.id);
    for (const object of objects) {
      if (isHeldOut(project, object)) {
        summary.heldOutObjects++;
        continue;
      }
      summary[object.box ? 'boxes' : project.get('machine', object.id) ? 'machineBoxes' : 'clicksOnly']++;
      if (!object.difficult) taught++;
    }
    if (heldOut.length) summary.heldOutImages++;
    if (image.heldOut) continue;
    if (ground.length > heldOut.length) summary.finishedImages++;
    if (!isFinished(project, image)) summary.unlabelledImages++;
  }
  if (!taught) summary.missing = 'There is no object to learn from. Mark some on ground that is not held out.';
  else if (!summary.finishedImages) {
    summary.missing =
      'No ground is finished, so nothing teaches the detector what background is. Mark every object on an image and ' +
      `finish it; on a scene over ${SCENE_SIDE.toLocaleString('en')} px, say which areas are finished.`;
  }
  return summary;
}
