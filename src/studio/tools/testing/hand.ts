import { expect } from 'vitest';
import { Project } from '../../../project/project';
import { aClass, anImage } from '../../../project/testing/records';
import { currentHistory, startSession } from '../../session';
import { followProject, useWorkspace } from '../../workspace';
import { pointerDown, pointerMove, pointerUp } from '../dispatch';
import { cancelGesture, useGesture } from '../gesture';

followProject();

/** Opens a project with one image and two classes, and returns a hand that works it with no canvas, at a zoom of 1. */
export function handOn(tool, ...records) {
  cancelGesture();
  const project = new Project([aClass('ship'), aClass('car'), anImage('image'), ...records]);
  startSession('test', project);
  useWorkspace.setState({ tool, classId: 'ship', minScores: new Map() });
  const send =
    (step) =>
    (x, y, shift = false) => {
      step({ at: { x, y }, screen: { x, y }, zoom: 1, shift });
      return hand;
    };
  const hand = {
    project,
    history: currentHistory(),
    down: send(pointerDown),
    move: send(pointerMove),
    up: send(pointerUp),
    click: (x, y, shift = false) => hand.move(x, y, shift).down(x, y, shift).up(x, y, shift),
    drag: ([x, y], [toX, toY], shift = false) =>
      hand
        .down(x, y, shift)
        .move((x + toX) / 2, (y + toY) / 2, shift)
        .move(toX, toY, shift)
        .up(toX, toY, shift),
    state: () => useGesture.getState().gesture?.name ?? 'idle',
    objects: () => project.objectsOn('image'),
    selection: () => [...useWorkspace.getState().selection].sort(),
  };
  return hand;
}

/** Matches an object whose numbers are these, to rounding. */
export const near = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, expect.closeTo(value, 6)]));
