import { type Box, boxFromRect } from '../../geometry/box';
import { boxOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { AreaRecord, ObjectRecord, SuggestionRecord } from '../../project/records';
import type { Look } from './looks';

/** Anything on the canvas that can be selected, with the shape that it shows. */
export interface Mark {
  record: ObjectRecord | SuggestionRecord | AreaRecord;
  look: Look;
  /** For a bare click, a box of no size. */
  box: Box;
}

function objectMark(project: Project, record: ObjectRecord): Mark | undefined {
  const shown = boxOf(project, record);
  if (shown?.source === 'user') return { record, look: 'user', box: shown.box };
  if (shown) return { record, look: record.accepted ? 'accepted' : 'machine', box: shown.box };
  return (
    record.click && { record, look: 'click', box: { cx: record.click.x, cy: record.click.y, w: 0, h: 0, angle: 0 } }
  );
}

export function markOf(project: Project, id: string): Mark | undefined {
  const object = project.get('object', id);
  if (object) return objectMark(project, object);
  const suggestion = project.get('suggestion', id);
  if (suggestion) return { record: suggestion, look: 'suggestion', box: suggestion.box };
  const area = project.get('area', id);
  return area && { record: area, look: 'user', box: boxFromRect(area.rect) };
}

export const clickOf = ({ record }: Mark) => (record.kind === 'object' ? record.click : undefined);

export const canTurn = ({ record, look }: Mark): boolean => look !== 'click' && record.kind !== 'area';
