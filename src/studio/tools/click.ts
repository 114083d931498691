import { rectContains, wholeRect } from '../../geometry/rect';
import { currentMarks } from '../canvas/mark-index';
import { selectedMarks } from '../selection/edits';
import { currentImage, select, useWorkspace } from '../workspace';
import { handleDrag, moving, panning } from './drags';
import { type Gesture, type Pointer, pressing, reachOf } from './gesture';
import { markObject } from './mark-object';

/** A click marks an object. A drag fixes the selected box if it starts on it, and otherwise pans. */
export function clickTool(start: Pointer): Gesture {
  const marks = currentMarks();

  function click() {
    const image = currentImage();
    // So that a double click does not mark one object twice.
    const again = marks.clickAt(start.at, reachOf(start));
    if (again) select([again.record.id]);
    else if (image && rectContains(wholeRect(image), start.at)) markObject({ click: start.at });
    else select([]);
  }

  function drag() {
    const id = marks.at(start.at, reachOf(start))?.record.id;
    return id && useWorkspace.getState().selection.has(id) ? moving(start, selectedMarks()) : panning(start);
  }

  return pressing(start, click, handleDrag(start) ?? drag);
}
