import { centreOf } from '../../geometry/box';
import { type Rect, rectContains } from '../../geometry/rect';
import { currentMarks } from '../canvas/mark-index';
import { selectedMarks } from '../selection/edits';
import { select, useWorkspace } from '../workspace';
import { framing, handleDrag, moving } from './drags';
import { type Gesture, type Pointer, pressing, reachOf } from './gesture';

/** A click selects, and a drag moves what it starts on or frames a selection. Shift adds to the selection. */
export function selectTool(start: Pointer): Gesture {
  const { selection } = useWorkspace.getState();
  const kept = start.shift ? [...selection] : [];
  const id = currentMarks().at(start.at, reachOf(start))?.record.id;
  const onHandle = handleDrag(start);

  function click() {
    if (id) select(kept.includes(id) ? kept.filter((other) => other !== id) : [...kept, id]);
    else if (!onHandle) select(kept);
  }

  function selectWithin(rect: Rect) {
    const inside = currentMarks()
      .shown(rect)
      .filter(({ box }) => rectContains(rect, centreOf(box)));
    select([...kept, ...inside.map(({ record }) => record.id)]);
  }

  function drag() {
    if (!id || start.shift) return framing(start, selectWithin);
    if (!selection.has(id)) select([id]);
    return moving(start, selectedMarks());
  }

  return pressing(start, click, onHandle ?? drag);
}
