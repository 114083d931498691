/** Turns the canvas's pointer and wheel events into calls to the tools and the camera. */
import { soleMark } from '../selection/edits';
import { pointerDown, pointerMove, pointerUp, startPan } from '../tools/dispatch';
import { cancelGesture, type Pointer, reachOf, useGesture } from '../tools/gesture';
import { handleAt, offersHandles } from '../tools/handles';
import { currentImage, useWorkspace } from '../workspace';
import { toImage } from './camera';
import { currentMarks } from './mark-index';
import { cameraOn, panBy, useView, zoomBy } from './view';
import { wheelReader } from './wheel';

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;

/** By eighths of a turn, clockwise from the right. */
const RESIZE_CURSORS = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize'];

function cursorAt(pointer: Pointer): string {
  const { tool } = useWorkspace.getState();
  const { gesture } = useGesture.getState();
  if (gesture?.name === 'panning') return 'grabbing';
  const mark = offersHandles(tool) && soleMark();
  const handle = mark && handleAt(mark, pointer.at, pointer.zoom);
  if (handle) {
    if (!handle.sides) return 'grab';
    const bearing = mark.box.angle + Math.atan2(handle.sides.y, handle.sides.x);
    return RESIZE_CURSORS.at(Math.round(bearing / (Math.PI / 4)) % 4) as string;
  }
  if (tool !== 'select') return 'crosshair';
  return currentMarks().at(pointer.at, reachOf(pointer)) ? 'move' : 'default';
}

export function listenForPointer(canvas: HTMLElement): () => void {
  const listening = new AbortController();
  const readWheel = wheelReader();

  function on<K extends 'pointerdown' | 'pointermove' | 'pointerup' | 'wheel'>(
    type: K,
    handle: (pointer: Pointer, event: HTMLElementEventMap[K]) => void,
  ) {
    function listener(event: HTMLElementEventMap[K]) {
      const image = currentImage();
      if (!image || (event instanceof PointerEvent && !event.isPrimary)) return;
      const { left, top } = canvas.getBoundingClientRect();
      const screen = { x: event.clientX - left, y: event.clientY - top };
      const camera = cameraOn(image, useView.getState());
      const pointer = { screen, at: toImage(camera, screen), zoom: camera.zoom, shift: event.shiftKey };
      handle(pointer, event);
      useView.setState({ pointer: screen });
      canvas.style.cursor = cursorAt(pointer);
    }
    canvas.addEventListener(type, listener, { signal: listening.signal });
  }

  on('pointerdown', (pointer, event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.button === MIDDLE_BUTTON || useView.getState().grabbing) startPan(pointer);
    else if (event.button !== RIGHT_BUTTON) pointerDown(pointer);
    else if (!cancelGesture()) pointerDown(pointer, 'select');
  });
  on('pointermove', pointerMove);
  on('pointerup', pointerUp);
  on('wheel', ({ screen }, event) => {
    event.preventDefault();
    const move = readWheel(event);
    if ('pan' in move) panBy(...move.pan);
    else zoomBy(move.zoom, screen);
  });

  const others = {
    pointercancel: cancelGesture,
    contextmenu: (event: Event) => event.preventDefault(),
    pointerleave: () => useView.setState({ pointer: undefined }),
    // A button that the mouse pressed keeps the focus, and would take Space and Enter.
    pointerenter: () => document.querySelector(':focus-visible') ?? canvas.focus({ preventScroll: true }),
  };
  for (const [type, listener] of Object.entries(others))
    canvas.addEventListener(type, listener, { signal: listening.signal });
  return () => listening.abort();
}
