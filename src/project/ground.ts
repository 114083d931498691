import { type Rect, wholeRect } from '../geometry/rect';
import type { Project } from './project';
import type { ImageRecord } from './records';

/** An image with a longer side than this, in pixels, is a scene: it is finished by drawn areas, not as a whole. */
export const SCENE_SIDE = 4096;

export const isScene = ({ width, height }: ImageRecord): boolean => Math.max(width, height) > SCENE_SIDE;

/** A whole image or a drawn area, with what the user has said of it. */
export interface Ground {
  imageId: string;
  rect: Rect;
  finished: readonly string[];
  heldOut: boolean;
}

/** The parts of an image that are finished for some class or held out. */
export function markedGround(project: Project, image: ImageRecord): Ground[] {
  const whole = { imageId: image.id, rect: wholeRect(image), finished: image.finished, heldOut: image.heldOut };
  return [whole, ...project.onImage('area', image.id)].filter((ground) => ground.finished.length || ground.heldOut);
}

export type ImageState = 'unlabelled' | 'started' | 'finished' | 'held out';

export function imageState(project: Project, image: ImageRecord): ImageState {
  if (image.heldOut) return 'held out';
  if (image.finished.length && project.all('class').every(({ id }) => image.finished.includes(id))) return 'finished';
  const marks =
    image.finished.length + project.countOnImage('object', image.id) + project.countOnImage('area', image.id);
  return marks ? 'started' : 'unlabelled';
}
