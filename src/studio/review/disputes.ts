/** Labels that the detector disagrees with. */
import { greatest } from 'd3-array';
import { iou } from '../../geometry/overlap';
import type { Project } from '../../project/project';
import type { FAULTS, ObjectRecord } from '../../project/records';
import { type Mark, markOf, matcherFor, overlapWith, SAME_OBJECT_IOU, surroundingsOf } from './matching';
import type { Finding } from './suggestions';

/** A missed object has no label to dispute: it is a suggestion on finished ground. */
export interface Dispute {
  fault: (typeof FAULTS)[number];
  objectId: string;
  /** What the detector sees there. */
  finding: Finding;
  /** The other label on a doubled object. */
  twinId?: string;
}

const areTwins = (a: Mark, b: Mark): boolean => !!a.box && !!b.box && iou(a.box, b.box) >= SAME_OBJECT_IOU;

function faultOf(mark: Mark, finding: Finding): Dispute['fault'] | undefined {
  if (mark.classId !== finding.classId) return 'wrong class';
  if (mark.box && overlapWith(mark, finding.box) < SAME_OBJECT_IOU) return 'loose';
}

/** A finding of the label's own class speaks for it before any other, and then the one that fits best. */
const agreement = (mark: Mark, finding: Finding): number =>
  Number(mark.classId === finding.classId) + overlapWith(mark, finding.box);

export function findDisputes(project: Project, imageId: string, findings: readonly Finding[]): Dispute[] {
  const matches = matcherFor(surroundingsOf(project, imageId, findings).objects);
  const verdicts = new Map<Mark, { finding: Finding; twin?: Mark }>();
  for (const finding of findings) {
    const marks = matches(finding);
    const best = greatest(marks, (mark) => agreement(mark, finding));
    for (const mark of marks) {
      const earlier = verdicts.get(mark);
      if (earlier && agreement(mark, earlier.finding) >= agreement(mark, finding)) continue;
      verdicts.set(mark, { finding, twin: best && best !== mark && areTwins(best, mark) ? best : undefined });
    }
  }
  return [...verdicts].flatMap(([mark, { finding, twin }]) => {
    const fault = twin ? 'doubled' : faultOf(mark, finding);
    return fault ? { fault, objectId: mark.id, finding, twinId: twin?.id } : [];
  });
}

export const isOverruled = ({ overruled = [] }: ObjectRecord, { fault }: Dispute): boolean => overruled.includes(fault);

/** Whether the label still has its fault, after whatever was edited since. */
export function stillStands(project: Project, { fault, objectId, finding, twinId }: Dispute): boolean {
  const [mark, twin] = [objectId, twinId ?? ''].map((id) => {
    const object = project.get('object', id);
    return object && markOf(project, object);
  });
  if (!mark || !project.get('class', finding.classId)) return false;
  return fault === 'doubled' ? !!twin && areTwins(mark, twin) : faultOf(mark, finding) === fault;
}
