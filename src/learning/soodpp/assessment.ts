/** Running the detector on finished ground: on held-out ground for its scores, and on the rest for its thresholds. */
import { group, median } from 'd3-array';
import { centreOf } from '../../geometry/box';
import { clamp } from '../../geometry/point';
import { intersectRects, type Rect, rectContains } from '../../geometry/rect';
import { tilesOver } from '../../geometry/tiles';
import { type Ground, markedGround, SCENE_SIDE } from '../../project/ground';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { letMessagesIn } from '../loop';
import { type Found, matchDetections, type Truth, truthsOn } from '../metrics';
import type { Random } from '../random';
import { heldOutGround } from '../sampling/ground';
import type { Finder } from './finder';

/** A piece of finished ground, small enough to detect on at once. */
export interface Plot extends Ground {
  image: ImageRecord;
  /** Ground that must not be looked at from here. */
  hidden: Rect[];
}

/** Pieces that meet but do not overlap, row by row. */
export function sectionsOf(area: Rect): Rect[] {
  const side = SCENE_SIDE / 2;
  const padded = { ...area, width: side * Math.ceil(area.width / side), height: side * Math.ceil(area.height / side) };
  return tilesOver(padded, side, 0).flatMap((tile) => intersectRects(tile, area) ?? []);
}

export function finishedPlots(project: Project, heldOut: boolean): Plot[] {
  return project.images().flatMap((image) => {
    const hidden = heldOut ? [] : heldOutGround(project, image);
    return markedGround(project, image)
      .filter((ground) => ground.finished.length && (ground.heldOut || image.heldOut) === heldOut)
      .flatMap((ground) => sectionsOf(ground.rect).map((rect) => ({ ...ground, rect, image, hidden })));
  });
}

/** A random choice of plots that costs about `flop` to detect on, and at least one. */
export function plotsWithin(plots: Plot[], flop: number, finder: Finder, random: Random): Plot[] {
  let spent = 0;
  return random
    .shuffle([...plots])
    .filter(({ image, rect }) => spent <= flop && (spent += finder.flopFor(image, rect)));
}

/** The marked objects and the detections on some plots, for the classes that are finished there. Each counts once. */
export async function survey(
  project: Project,
  finder: Finder,
  plots: readonly Plot[],
): Promise<{ truths: Truth[]; found: Found[] }> {
  const nameOf = (classId: string) => project.get('class', classId)?.name ?? '';
  const [truths, found]: [Truth[][], Found[][]] = [[], []];
  for (const [image, here] of group(plots, (plot) => plot.image)) {
    const names = new Map(here.map((plot) => [plot, new Set(plot.finished.map(nameOf))]));
    const plotOf = ({ className, box }: Truth | Found) => {
      // An object that the image's edge cuts may be centred beyond it.
      const { x, y } = centreOf(box);
      const centre = { x: clamp(x, 0, image.width), y: clamp(y, 0, image.height) };
      const isOn = (plot: Plot) =>
        rectContains(plot.rect, centre) && !plot.hidden.some((rect) => rectContains(rect, centre));
      return here.find((plot) => names.get(plot)?.has(className) && isOn(plot));
    };
    truths.push(truthsOn(project, image).filter(plotOf));
    for (const plot of here) {
      const detections = await finder.find(image, plot.rect, plot.hidden);
      found.push(
        detections.map((detection) => ({ ...detection, imageId: image.id })).filter((one) => plotOf(one) === plot),
      );
      await letMessagesIn();
    }
  }
  return { truths: truths.flat(), found: found.flat() };
}

/** A class that was barely learnt would otherwise make up its count with whatever scores at all. */
const LEAST_THRESHOLD = 0.1;

/** On new ground, a class that was learnt from few objects is counted about right at this score. */
const PRIOR_THRESHOLD = 0.25;

/** The number of objects at which what is measured counts as much as that. */
const PRIOR_OBJECTS = 100;

/**
 * For each class, the score above which as many objects are found as there are. The detector knows this ground by
 * heart, the more so the fewer objects of the class it `learntFrom`, and will score new ones lower. So a high
 * threshold is drawn to the prior. A class that was not met keeps its `earlier` threshold.
 */
export function countingThresholds(
  classNames: string[],
  { truths, found }: { truths: readonly Truth[]; found: readonly Found[] },
  learntFrom: readonly number[],
  earlier: readonly (number | undefined)[] = [],
): number[] {
  const [truthsOf, foundOf] = [group(truths, (t) => t.className), group(found, (f) => f.className)];
  const thresholds = classNames.map((className, k) => {
    const objects = truthsOf.get(className) ?? [];
    const count = objects.filter(({ difficult }) => !difficult).length;
    const scores = matchDetections(objects, foundOf.get(className) ?? [], 'clicks').map(
      (outcome) => outcome.found.score,
    );
    if (!count || !scores.length) return earlier[k];
    const measured = Math.max(LEAST_THRESHOLD, ((scores[count - 1] ?? 0) + (scores[count] ?? 0)) / 2);
    return Math.min(
      measured,
      (learntFrom[k] * measured + PRIOR_OBJECTS * PRIOR_THRESHOLD) / (learntFrom[k] + PRIOR_OBJECTS),
    );
  });
  const usual = median(thresholds) ?? 0.2;
  return thresholds.map((threshold) => threshold ?? usual);
}
