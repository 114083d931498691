type Turn = Pick<WheelEvent, 'deltaX' | 'deltaY' | 'deltaMode' | 'ctrlKey' | 'timeStamp'>;

/** Events closer together than this, in ms, are one movement of the hand. */
const SAME_MOVEMENT = 200;
/** A mouse wheel moves at least this many pixels a notch, except on macOS, where it moves in multiples of the second. */
const NOTCH = 40;
const MAC_NOTCH = 4.000244140625;

/** Browsers do not say which device scrolled, but a trackpad starts gently or sideways. */
const startsLikeTrackpad = ({ deltaX, deltaY, deltaMode }: Turn) =>
  deltaMode === 0 && (deltaX !== 0 || (Math.abs(deltaY) < NOTCH && deltaY % MAC_NOTCH !== 0));

/** Reads wheel events: two fingers on a trackpad pan, while a pinch or a mouse wheel zooms. */
export function wheelReader(): (turn: Turn) => { pan: [dx: number, dy: number] } | { zoom: number } {
  let lastTime = -Infinity;
  let trackpad = false;
  return (turn) => {
    if (turn.timeStamp - lastTime > SAME_MOVEMENT) trackpad = startsLikeTrackpad(turn);
    lastTime = turn.timeStamp;
    // A pinch arrives as a wheel with Ctrl held.
    if (trackpad && !turn.ctrlKey) return { pan: [-turn.deltaX, -turn.deltaY] };
    const pinch = turn.ctrlKey && Math.abs(turn.deltaY) < NOTCH;
    return { zoom: pinch ? Math.exp(-turn.deltaY / 100) : 1.25 ** -Math.sign(turn.deltaY) };
  };
}
