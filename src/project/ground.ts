import { type Rect, wholeRect } from '../geometry/rect';
import { type Change, type Edit, removed, updated } from './edit';
import type { Project } from './project';
import type { AreaRecord, ImageRecord } from './records';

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

/** Whether ground is finished for every class. */
export function isFinished(project: Project, ground: Pick<Ground, 'finished'>): boolean {
  const finished = new Set(ground.finished);
  return finished.size > 0 && project.all('class').every(({ id }) => finished.has(id));
}

/** Marks ground as finished for all of today's classes, or for none. */
export const setFinished = (project: Project, ground: ImageRecord | AreaRecord, finished: boolean): Change =>
  updated(ground, { finished: finished ? project.classes().map(({ id }) => id) : [] });

/** The images with objects that may only lack the word "finished". Where an area is drawn, the rest is known to be open. */
export const finishableImages = (project: Project): ImageRecord[] =>
  project
    .all('image')
    .filter((image) => !isScene(image) && !isFinished(project, image))
    .filter(({ id }) => project.countOnImage('object', id) && !project.countOnImage('area', id));

/** Removes an image with all that is marked on it. */
export const removeImage = (project: Project, image: ImageRecord): Edit =>
  [...(['object', 'suggestion', 'area'] as const).flatMap((kind) => project.onImage(kind, image.id)), image].map(
    removed,
  );

export type ImageState = 'unlabelled' | 'started' | 'finished' | 'held out';

export function imageState(project: Project, image: ImageRecord): ImageState {
  if (image.heldOut) return 'held out';
  if (isFinished(project, image)) return 'finished';
  const marks =
    image.finished.length + project.countOnImage('object', image.id) + project.countOnImage('area', image.id);
  return marks ? 'started' : 'unlabelled';
}
