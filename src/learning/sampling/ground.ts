import { type Rect, rectContains } from '../../geometry/rect';
import { markedGround } from '../../project/ground';
import { positionOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ImageRecord, ObjectRecord } from '../../project/records';

export const heldOutGround = (project: Project, image: ImageRecord): Rect[] =>
  markedGround(project, image)
    .filter((ground) => ground.heldOut)
    .map((ground) => ground.rect);

export function isHeldOut(project: Project, object: ObjectRecord): boolean {
  const image = project.get('image', object.imageId) as ImageRecord;
  const position = positionOf(project, object);
  return image.heldOut || heldOutGround(project, image).some((rect) => position && rectContains(rect, position));
}
