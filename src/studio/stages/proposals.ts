/** Which images, or patches of a scene, are worth finishing next. */
import { intersectRects, type Rect, wholeRect } from '../../geometry/rect';
import { tilesOver } from '../../geometry/tiles';
import { spreadOut } from '../../guess/usual';
import type { Imagery } from '../../imagery/imagery';
import { isScene, markedGround } from '../../project/ground';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { type Look, lookOf, pickVaried } from './variety';

interface Patch {
  image: ImageRecord;
  rect: Rect;
}

export type Proposal = Patch & { plain: boolean };

const PROPOSALS = 3;
/** How many open and how many finished patches are looked at, since each may mean decoding an image. */
const MOST_OPEN = 18;
const MOST_FINISHED = 6;
/** In image pixels: as much of a scene as can be finished in a few minutes. */
const PATCH_SIDE = 1024;
const GLANCE = { width: 48, height: 48 };

function openPatches(project: Project, image: ImageRecord): Patch[] {
  const marked = markedGround(project, image);
  return (isScene(image) ? tilesOver(wholeRect(image), PATCH_SIDE, 0) : [wholeRect(image)])
    .filter((rect) => !marked.some((ground) => intersectRects(ground.rect, rect)))
    .map((rect) => ({ image, rect }));
}

/** One at a time, so that the canvas's own tiles do not wait behind them. Unreadable images are passed over. */
async function glanceAt(imagery: Imagery, patches: Patch[], cancel: AbortSignal): Promise<(Patch & { look: Look })[]> {
  const seen = [];
  for (const patch of patches) {
    if (cancel.aborted) break;
    const look = await imagery.read(patch.image, patch.rect, GLANCE).then(lookOf, () => undefined);
    if (look) seen.push({ ...patch, look });
  }
  return seen;
}

export async function proposeGround(project: Project, imagery: Imagery, cancel: AbortSignal): Promise<Proposal[]> {
  const images = project.images();
  const open = images.flatMap((image) => openPatches(project, image));
  // A project of one small image leaves nothing to choose.
  if (!open.length || (images.length === 1 && !isScene(images[0]))) return [];
  const finished = images.flatMap((image) => markedGround(project, image).map(({ rect }) => ({ image, rect })));
  const known = await glanceAt(imagery, spreadOut(finished, MOST_FINISHED), cancel);
  const candidates = await glanceAt(imagery, spreadOut(open, MOST_OPEN), cancel);
  return pickVaried(
    candidates,
    known.map(({ look }) => look),
    PROPOSALS,
  );
}
