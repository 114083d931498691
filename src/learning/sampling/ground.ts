import type { Rect } from '../../geometry/rect';
import { markedGround } from '../../project/ground';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';

export const heldOutGround = (project: Project, image: ImageRecord): Rect[] =>
  markedGround(project, image)
    .filter((ground) => ground.heldOut)
    .map((ground) => ground.rect);
