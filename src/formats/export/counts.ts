/** How many objects there are, by class, on each image and in each drawn area. */
import { centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type Rect, rectContains } from '../../geometry/rect';
import { positionOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { isOffered } from '../../project/suggestions';
import { tableText } from '../syntax/table';

export interface Count {
  /** Clicked, drawn or accepted by a person. */
  confirmed: number;
  /** Above the class's threshold, and neither accepted nor rejected. */
  suggested: number;
}

/** An image, or an area on it. */
export interface Region {
  image: ImageRecord;
  area?: { name: string; rect: Rect };
}

/** The image, and then its areas, numbered from the top down. */
export const regionsOf = (project: Project, image: ImageRecord): Region[] => [
  { image },
  ...project
    .onImage('area', image.id)
    .sort((a, b) => a.rect.y - b.rect.y || a.rect.x - b.rect.x)
    .map(({ rect }, i) => ({ image, area: { name: `Area ${i + 1}`, rect } })),
];

/** By class id, for the classes that occur. An object is in the area that holds its click, or else its centre. */
export function countIn(
  project: Project,
  regions: Region[],
  minScores: ReadonlyMap<string, number>,
): Map<string, Count> {
  const counts = new Map<string, Count>();
  for (const { image, area } of regions) {
    const add = (kind: keyof Count, classId: string, position: Point | undefined) => {
      if (area && !(position && rectContains(area.rect, position))) return;
      const count = counts.get(classId) ?? { confirmed: 0, suggested: 0 };
      count[kind]++;
      counts.set(classId, count);
    };
    for (const object of project.onImage('object', image.id))
      add('confirmed', object.classId, area && positionOf(project, object));
    for (const found of project.onImage('suggestion', image.id))
      if (isOffered(found, minScores)) add('suggested', found.classId, centreOf(found.box));
  }
  return counts;
}

/**
 * By what share a detector's count was too high, or too low, on held-out ground.
 * `curve` is its precision and recall there, by falling score.
 */
export function countError(
  curve: { score: number; precision: number; recall: number }[],
  minScore: number,
): number | undefined {
  const point = curve.findLast(({ score }) => score >= minScore);
  if (!point) return -1;
  // Right detections are recall × objects, and also precision × detections.
  return point.precision ? point.recall / point.precision - 1 : undefined;
}

/** A row for each class in each region. `errors` are by class id. */
export function countsTable(
  project: Project,
  minScores: ReadonlyMap<string, number>,
  errors: ReadonlyMap<string, number | undefined>,
): string {
  const classes = project.classes();
  const rows = project
    .images()
    .flatMap((image) => regionsOf(project, image))
    .flatMap((region) => {
      const counts = countIn(project, [region], minScores);
      return classes.flatMap(({ id, name }) => {
        const [count, error] = [counts.get(id), errors.get(id)];
        return count
          ? [
              [
                region.image.name,
                region.area?.name ?? 'Whole image',
                name,
                count.confirmed,
                count.suggested,
                error === undefined ? null : Math.round(100 * error),
              ],
            ]
          : [];
      });
    });
  return tableText([['image', 'area', 'class', 'confirmed', 'suggested', 'held_out_error_percent'], ...rows]);
}
