/** The crops of a step: labelled ones, and unlabelled ones in a weak view for the teacher and a strong one for the student. */
import type { Point } from '../../geometry/point';
import type { Random } from '../random';
import { jitter, recolour, tint } from '../sampling/colour';
import { type Crop, viewOf } from '../sampling/patch';
import type { GroundPatch } from './ground-pool';
import { CROP, INPUT_LEVELS } from './network';

export interface GroundCrop extends Crop {
  patch: GroundPatch;
}

/** Turned, mirrored and scaled at random, with `focus` anywhere but near the edge. The colours are the image's own. */
export function weakView(patch: GroundPatch, focus: Point, random: Random): GroundCrop {
  const pose = {
    scale: patch.scale * Math.exp(random.between(-0.25, 0.25)),
    angle: random.between(0, 2 * Math.PI),
    mirrored: random.chance(0.5),
  };
  const place = () => random.between(0.18 * CROP, 0.82 * CROP);
  return { patch, fromImage: viewOf(focus, pose, { x: place(), y: place() }), colours: INPUT_LEVELS };
}

export const labelledView = (patch: GroundPatch, random: Random): GroundCrop => ({
  ...weakView(patch, patch.centre, random),
  colours: recolour(jitter(random, 0.25, patch.mean), INPUT_LEVELS),
});

/** The same geometry, so that cells pair up by index: colour jitter, greyscale and blur, at the paper's rates. */
export function strongView(weak: GroundCrop, random: Random): GroundCrop {
  const changes = [
    ...(random.chance(0.8) ? [jitter(random, 0.4, weak.patch.mean)] : []),
    ...(random.chance(0.2) ? [tint(0, 0)] : []),
  ];
  return {
    ...weak,
    colours: recolour(...changes, INPUT_LEVELS),
    blur: random.chance(0.5) ? random.between(0.1, 1) : 0,
  };
}
