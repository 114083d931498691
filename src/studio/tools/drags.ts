/** The drags that several tools share. Each move is worked out from where the drag began, so no error builds up. */
import { type Box, boxFromRect } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type Rect, rectAround } from '../../geometry/rect';
import type { Mark } from '../canvas/marks';
import { panBy } from '../canvas/view';
import { endReshaping } from '../images/finishing';
import { reshape, soleMark } from '../selection/edits';
import { currentHistory } from '../session';
import type { Gesture, Pointer } from './gesture';
import { handleAt, resized, shifted, turned } from './handles';

/** The steps in which a box turns while Shift is held. */
export const COARSE_TURN = Math.PI / 12;

export const panning = (from: Pointer, resume?: Gesture): Gesture => ({
  name: 'panning',
  draft: resume?.draft,
  move(to) {
    panBy(to.screen.x - from.screen.x, to.screen.y - from.screen.y);
    return panning(to, resume);
  },
  up: () => resume,
  cancel: resume?.cancel,
});

/** Drags out an upright rectangle. */
export function framing(start: Pointer, finish: (rect: Rect) => void): Gesture {
  const to = ({ at }: Pointer): Gesture => ({
    name: 'framing',
    draft: boxFromRect(rectAround([start.at, at])),
    move: to,
    up: (end) => finish(rectAround([start.at, end.at])),
  });
  return to(start);
}

function reshaping(name: Gesture['name'], marks: Mark[], shape: (box: Box, pointer: Pointer) => Box): Gesture {
  const history = currentHistory();
  history.begin();
  const state: Gesture = {
    name,
    move(pointer) {
      reshape(marks, (box) => shape(box, pointer));
      return state;
    },
    up: endReshaping,
    cancel: () => history.cancel(),
  };
  return state;
}

export const moving = (start: Pointer, marks: Mark[]): Gesture =>
  reshaping('moving', marks, (box, { at }) => shifted(box, at.x - start.at.x, at.y - start.at.y));

const turning = (start: Pointer, mark: Mark): Gesture =>
  reshaping('turning', [mark], (box, { at, shift }) => {
    const bearing = ({ x, y }: Point) => Math.atan2(y - box.cy, x - box.cx);
    const angle = box.angle + bearing(at) - bearing(start.at);
    return turned({ ...box, angle: 0 }, shift ? Math.round(angle / COARSE_TURN) * COARSE_TURN : angle);
  });

/** The drag that starts on a handle of the selection, if the pointer is on one. */
export function handleDrag(start: Pointer): (() => Gesture) | undefined {
  const mark = soleMark();
  const handle = mark && handleAt(mark, start.at, start.zoom);
  if (!handle) return;
  const { sides } = handle;
  if (!sides) return () => turning(start, mark);
  return () => reshaping('resizing', [mark], (box, { at }) => resized(box, sides, start.at, at));
}
