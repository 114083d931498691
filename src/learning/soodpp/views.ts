/** How patches are seen: in a weak view by the teacher, and in strong ones by the student. */
import { chain, transformPoint, translation } from '../../geometry/affine';
import type { Point } from '../../geometry/point';
import type { Random } from '../random';
import { type Colouring, jitter, recolour, tint } from '../sampling/colour';
import { type Crop, type Pose, viewOf } from '../sampling/patch';
import { type GroundPatch, PATCH_SIDE } from './ground-pool';
import { CROP, INPUT_LEVELS, STRIDE } from './network';

export interface GroundCrop extends Crop {
  patch: GroundPatch;
}

/** The logarithm of the scale strays at most this far. */
const WEAK_ZOOM = 0.25;
const STRONG_ZOOM = 0.4;

const anyPose = (patch: GroundPatch, zoom: number, random: Random): Pose => ({
  scale: patch.scale * Math.exp(random.between(-zoom, zoom)),
  angle: random.between(0, 2 * Math.PI),
  mirrored: random.chance(0.5),
});

/** The whole patch, in the image's own colours. Its pose varies, so the student learns the teacher's mean over poses. */
export const weakView = (patch: GroundPatch, random: Random): GroundCrop => ({
  patch,
  fromImage: viewOf(patch.centre, anyPose(patch, WEAK_ZOOM, random), { x: PATCH_SIDE / 2, y: PATCH_SIDE / 2 }),
  colours: INPUT_LEVELS,
});

/** A crop with `focus` anywhere but near its edge, and colour jitter, greyscale and blur at the paper's rates. */
export function strongView(patch: GroundPatch, focus: Point, random: Random): GroundCrop {
  const place = () => random.between(0.18 * CROP, 0.82 * CROP);
  const changes: Colouring[] = [
    ...(random.chance(0.8) ? [jitter(random, 0.4, patch.mean)] : []),
    ...(random.chance(0.2) ? [tint(0, 0)] : []),
  ];
  return {
    patch,
    fromImage: viewOf(focus, anyPose(patch, STRONG_ZOOM, random), { x: place(), y: place() }),
    colours: recolour(...changes, INPUT_LEVELS),
    blur: random.chance(0.5) ? random.between(0.1, 1) : 0,
  };
}

/** As in the paper: the crop keeps its colours, but is a window of the teacher's view, cell for cell. */
export function inPoseOf(weak: GroundCrop, crop: GroundCrop, focus: Point): GroundCrop {
  const { x, y } = transformPoint(weak.fromImage, focus);
  const [left, top] = [x, y].map((centre) => STRIDE * Math.round((centre - CROP / 2) / STRIDE));
  return { ...crop, fromImage: chain(weak.fromImage, translation(-left, -top)) };
}
