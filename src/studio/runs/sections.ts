/** How far a detection run has come, so that it can go on from there. */
import type { DetectOptions } from '../../jobs/options';
import type { EventOf } from './trace';

export type Part = DetectOptions['parts'][number];

/** The next section to look at. */
export interface Cursor {
  part: number;
  section: number;
}

export const cursorAfter = ({ part }: Cursor, { section, sections }: EventOf<'detections'>): Cursor =>
  section + 1 < sections ? { part, section: section + 1 } : { part: part + 1, section: 0 };

export const partsFrom = (parts: readonly Part[], { part, section }: Cursor): Part[] =>
  parts.slice(part).map((rest, i) => (i ? rest : { ...rest, skipSections: section }));
