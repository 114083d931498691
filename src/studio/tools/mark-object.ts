import { boundsOf, type Box, boxFromRect } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type Rect, squareAround } from '../../geometry/rect';
import { newClass } from '../../project/classes';
import { added, type Edit, newId } from '../../project/edit';
import { pairClicksWithBoxes } from '../../project/pairing';
import type { ObjectRecord } from '../../project/records';
import { currentMarks } from '../canvas/mark-index';
import { showClass } from '../classes/actions';
import { commit, currentProject } from '../session';
import { select, useWorkspace } from '../workspace';

type Drawn = { click: Point } | { box: Box } | { upright: Rect };

/** The class of one who clicks before naming any. */
const FIRST_CLASS = 'object';

const userBox = ({ box, upright }: Pick<ObjectRecord, 'box' | 'upright'>) => box ?? (upright && boxFromRect(upright));

/** The object that a new click or box completes: a user's box that has no click, or a click that has no such box. */
function partnerOf(drawn: Drawn, classId: string): ObjectRecord | undefined {
  if ('click' in drawn) {
    const boxes = currentMarks()
      .objectsIn(squareAround(drawn.click, 0))
      .flatMap((object) => {
        const box = !object.click && userBox(object);
        return box ? [{ object, classId: object.classId, box }] : [];
      });
    return [...pairClicksWithBoxes([{ ...drawn, classId }], boxes).values()].at(0)?.object;
  }
  const box = 'box' in drawn ? drawn.box : boxFromRect(drawn.upright);
  const clicks = currentMarks()
    .objectsIn(boundsOf(box))
    .flatMap((object) =>
      object.click && !userBox(object) ? [{ object, classId: object.classId, click: object.click }] : [],
    );
  return [...pairClicksWithBoxes(clicks, [{ box, classId }]).keys()].at(0)?.object;
}

function classInHand(): { classId: string; edit: Edit } {
  const { classId } = useWorkspace.getState();
  if (classId) return { classId, edit: [] };
  const record = newClass(currentProject(), FIRST_CLASS);
  return { classId: record.id, edit: [added(record)] };
}

/** Records a click or a box on the open image, in the class in hand, and selects its object. */
export function markObject(drawn: Drawn): void {
  const { imageId } = currentMarks();
  const { classId, edit } = classInHand();
  showClass(classId, true);
  const before = partnerOf(drawn, classId);
  const { accepted, ...known }: ObjectRecord = before ?? {
    kind: 'object',
    id: newId(),
    order: currentProject().nextOrder(),
    imageId,
    classId,
  };
  commit([...edit, { before, after: { ...known, ...drawn } }]);
  select([known.id]);
}
