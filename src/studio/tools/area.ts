import { least } from 'd3-array';
import { intersectRects, type Rect, rectContains, wholeRect } from '../../geometry/rect';
import { newId } from '../../project/edit';
import { finishGround } from '../images/finishing';
import { selectedMarks } from '../selection/edits';
import { currentProject } from '../session';
import { currentImage, select, useWorkspace } from '../workspace';
import { framing, handleDrag, moving } from './drags';
import { type Gesture, type Pointer, pressing } from './gesture';

function addArea(drawn: Rect): void {
  const image = currentImage();
  const rect = image && intersectRects(drawn, wholeRect(image));
  if (!rect) return;
  const id = newId();
  finishGround([{ kind: 'area', id, imageId: image.id, rect, finished: [], heldOut: false }], () => select([id]));
}

/** A drag marks ground as finished. A click selects an area, which can then be moved and resized. */
export function areaTool(start: Pointer): Gesture {
  const { imageId = '', selection } = useWorkspace.getState();
  const under = currentProject()
    .onImage('area', imageId)
    .filter(({ rect }) => rectContains(rect, start.at));
  const area = least(under, ({ rect }) => rect.width * rect.height);
  const drag = () => (area && selection.has(area.id) ? moving(start, selectedMarks()) : framing(start, addArea));
  return pressing(start, () => select(area ? [area.id] : []), handleDrag(start) ?? drag);
}
