/** How far a detection run has come, so that it can go on from there. */
import type { DetectOptions } from '../../jobs/options';
import type { EventOf } from './trace';

export type Part = DetectOptions['parts'][number];

/** The next section to look at. */
export interface Cursor {
  part: number;
  section: number;
}

/** The index of the part that a section belongs to. The job passes over parts whose image is gone. */
export function partOf(parts: readonly Part[], cursor: Cursor, { imageId }: EventOf<'detections'>): number {
  let { part } = cursor;
  while (parts[part].imageId !== imageId) part++;
  return part;
}

export const cursorAfter = (part: number, { section, sections }: EventOf<'detections'>): Cursor =>
  section + 1 < sections ? { part, section: section + 1 } : { part: part + 1, section: 0 };

export const partsFrom = (parts: readonly Part[], { part, section }: Cursor): Part[] =>
  parts.slice(part).map((rest, i) => (i ? rest : { ...rest, skipSections: section }));
