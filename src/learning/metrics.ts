/** DOTA's Task 1 scoring, with all-points average precision. */
import { group, groups, mean } from 'd3-array';
import RBush, { type BBox } from 'rbush';
import { boundsOf, type Box, boxContains, centreOf } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { distance, type Point } from '../geometry/point';
import { extentOf } from '../geometry/rect';
import { boxOf } from '../project/objects';
import type { Project } from '../project/project';
import type { ImageRecord } from '../project/records';
import type { ClassScore, Detection, Scores } from './results';

export interface Truth {
  imageId: string;
  className: string;
  box: Box;
  /** Where the user clicked, when the box is only a machine's. */
  click?: Point;
  difficult: boolean;
}

export const truthsOn = (project: Project, image: ImageRecord): Truth[] =>
  project.objectsOn(image.id).flatMap((object) => {
    const box =
      boxOf(project, object)?.box ?? (object.click && { cx: object.click.x, cy: object.click.y, w: 0, h: 0, angle: 0 });
    if (!box) return [];
    const className = project.get('class', object.classId)?.name ?? '';
    const click = object.box ? undefined : (object.click ?? centreOf(box));
    return { imageId: image.id, className, box, click, difficult: Boolean(object.difficult) };
  });

export type Found = Detection & { imageId: string };

/** Classes with fewer objects are listed, but stay out of the mean, unless all are that small. */
const LEAST_CLASS_SIZE = 20;
/** With fewer objects there is no score. The studio reads this, so this file must load no TensorFlow.js. */
export const LEAST_OBJECTS = 10;
const WORST_LISTED = 24;

interface Outcome {
  found: Found;
  /** Undefined for a false alarm. */
  hit?: Truth;
}

/** One class's detections by falling score, without those that fall on a difficult object. */
export function matchDetections(
  truths: readonly Truth[],
  detections: readonly Found[],
  against: Scores['against'],
): Outcome[] {
  const indices = new Map(
    groups(truths, ({ imageId }) => imageId).map(([imageId, here]) => {
      const entry = (truth: Truth) => ({ ...extentOf(boundsOf(truth.box)), truth });
      return [imageId, new RBush<BBox & { truth: Truth }>().load(here.map(entry))];
    }),
  );
  // Above 0.5 is a match. Among the clicks that a box holds, the one nearest its centre fits best.
  const fit = (box: Box, truth: Truth) => {
    if (against === 'boxes') return iou(box, truth.box);
    const click = truth.click ?? centreOf(truth.box);
    return boxContains(box, click) ? 0.5 + 1 / (2 + distance(click, centreOf(box))) : 0;
  };
  const taken = new Set<Truth>();
  return detections
    .toSorted((a, b) => b.score - a.score)
    .flatMap((found): Outcome | [] => {
      let best: Truth | undefined;
      let bestFit = 0.5;
      for (const { truth } of indices.get(found.imageId)?.search(extentOf(boundsOf(found.box))) ?? []) {
        const overlap = fit(found.box, truth);
        if (overlap > bestFit) [best, bestFit] = [truth, overlap];
      }
      if (best?.difficult) return [];
      // A second detection of an object is a false alarm, with no falling back on the next best object.
      if (!best || taken.has(best)) return { found };
      taken.add(best);
      return { found, hit: best };
    });
}

function classScore(className: string, objects: number, outcomes: Outcome[], threshold: number): ClassScore {
  let hits = 0;
  const curve = outcomes.map(({ found, hit }, rank) => {
    hits += Number(Boolean(hit));
    return { score: found.score, precision: hits / (rank + 1), recall: hits / objects };
  });
  let [ap, envelope] = [0, 0];
  for (let rank = curve.length - 1; rank >= 0; rank--) {
    envelope = Math.max(envelope, curve[rank].precision);
    if (outcomes[rank].hit) ap += envelope / objects;
  }
  return { className, objects, ap, curve, found: curve.filter(({ score }) => score >= threshold).length };
}

export function inTheMean(classes: ClassScore[]): ClassScore[] {
  const large = classes.filter(({ objects }) => objects >= LEAST_CLASS_SIZE);
  return large.length ? large : classes;
}

/** Undefined when there are too few objects for a score to mean anything. */
export function scoreDetections(
  truths: readonly Truth[],
  detections: readonly Found[],
  thresholdOf: (className: string) => number,
): Scores | undefined {
  const wanted = truths.filter(({ difficult }) => !difficult);
  if (wanted.length < LEAST_OBJECTS) return undefined;
  const against = wanted.some(({ click }) => click) ? 'clicks' : 'boxes';
  const [truthsOf, detectionsOf] = [group(truths, (t) => t.className), group(detections, (d) => d.className)];

  const matched = groups(wanted, ({ className }) => className).map(([className, objects]) => {
    const outcomes = matchDetections(truthsOf.get(className) ?? [], detectionsOf.get(className) ?? [], against);
    return { outcomes, score: classScore(className, objects.length, outcomes, thresholdOf(className)) };
  });
  const classes = matched.map(({ score }) => score);

  const outcomes = matched.flatMap(({ outcomes }) => outcomes);
  const hitScores = new Map(outcomes.map(({ hit, found }) => [hit, found.score]));
  const scoreOf = (truth: Truth) => hitScores.get(truth) ?? -1;
  return {
    against,
    mAP50: mean(inTheMean(classes), ({ ap }) => ap) ?? 0,
    classes,
    misses: wanted
      .filter((truth) => scoreOf(truth) < thresholdOf(truth.className))
      .sort((a, b) => scoreOf(a) - scoreOf(b))
      .slice(0, WORST_LISTED)
      .map(({ imageId, className, box }) => ({ imageId, className, box })),
    falseAlarms: outcomes
      .filter(({ hit, found }) => !hit && found.score >= thresholdOf(found.className))
      .map(({ found }) => found)
      .sort((a, b) => b.score - a.score)
      .slice(0, WORST_LISTED),
  };
}
