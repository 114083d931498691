import { create } from 'zustand';
import type { Box } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';

export interface Pointer {
  /** In image pixels. */
  at: Point;
  screen: Point;
  zoom: number;
  shift: boolean;
}

/** Returns the next state, or nothing when the gesture is over. */
export type Step = (pointer: Pointer) => Gesture | void;

/** One state of a tool, named for what the hand is doing. An event that it has no step for leaves it as it is. */
export interface Gesture {
  name: 'pressing' | 'panning' | 'moving' | 'resizing' | 'turning' | 'framing' | 'along' | 'across';
  /** What is being drawn, and is not in the project yet. */
  draft?: Box;
  down?: Step;
  move?: Step;
  up?: Step;
  cancel?: () => void;
}

export const useGesture = create<{ gesture?: Gesture }>(() => ({}));

export const isIdle = (): boolean => !useGesture.getState().gesture;

/** Puts back whatever the gesture in progress changed. Returns whether there was one. */
export function cancelGesture(): boolean {
  const { gesture } = useGesture.getState();
  if (!gesture) return false;
  useGesture.setState({ gesture: undefined });
  gesture.cancel?.();
  return true;
}

/** How near the pointer must be to touch something, and how far it may slip in a click, in screen pixels. */
const REACH = 5;

export const reachOf = ({ zoom }: Pointer): number => REACH / zoom;

/** A press that is not yet known to be a click or a drag. */
export function pressing(start: Pointer, click: () => Gesture | void, drag: () => Gesture): Gesture {
  const state: Gesture = {
    name: 'pressing',
    move: (pointer) => (distance(pointer.screen, start.screen) < REACH ? state : drag().move?.(pointer)),
    up: click,
  };
  return state;
}
