/** A merge's differences in words. */
import type { Difference, MergePlan } from '../../formats/archive/merge';
import type { SharedRecord } from '../../formats/archive/sightings';
import { centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { positionOf } from '../../project/objects';
import type { Project } from '../../project/project';
import { counted } from '../ui/words';

const at = ({ x, y }: Point) => `at ${Math.round(x)}, ${Math.round(y)}`;

/** What one side says of a record. */
export function describeSide(project: Project, record: SharedRecord | undefined): string {
  const className = (id: string) => project.get('class', id)?.name ?? 'deleted class';
  if (!record) return 'Deleted';
  if (record.kind === 'class') return `Class “${record.name}”, ${record.colour}`;
  if (record.kind === 'suggestion') return `Suggested ${className(record.classId)} ${at(centreOf(record.box))}`;
  if (record.kind === 'object') {
    const { box, classId, difficult, accepted, overruled } = record;
    const position = box ? centreOf(box) : positionOf(project, record);
    const shape = box
      ? `box ${Math.round(box.w)} × ${Math.round(box.h)}, ${Math.round((box.angle * 180) / Math.PI)}°`
      : 'no box drawn';
    const flags = [difficult && 'difficult', accepted && 'accepted', overruled && 'kept in a dispute'].filter(Boolean);
    return [`${className(classId)} ${position ? at(position) : ''}`, shape, ...flags].join(', ');
  }
  const finished = record.finished.length
    ? `finished for ${record.finished.map(className).join(', ')}`
    : 'not finished';
  return `${record.kind === 'area' ? `Area ${at(record.rect)}` : 'Image'}: ${finished}${record.heldOut ? ', held out' : ''}`;
}

export function imageNameOf({ theirs: archive }: MergePlan, { mine, theirs }: Difference): string {
  const record = theirs ?? mine;
  if (!record || record.kind === 'class') return '';
  return archive.get('image', record.kind === 'image' ? record.id : record.imageId)?.name ?? '';
}

/** Such as "12 objects added". */
export function summarise(differences: readonly Difference[]): string[] {
  const counts = new Map<string, number>();
  for (const { mine, theirs } of differences) {
    const key = `${(theirs ?? mine)?.kind} ${mine ? (theirs ? 'changed' : 'deleted') : 'added'}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts].map(([key, count]) => {
    const [kind, verb] = key.split(' ');
    return `${counted(count, kind, kind === 'class' ? 'classes' : undefined)} ${verb}`;
  });
}
