import { type Box, boxContains, boxFromRect, centreOf } from '../geometry/box';
import type { Point } from '../geometry/point';
import type { Change } from './edit';
import type { Project } from './project';
import type { ObjectRecord } from './records';

export interface SourcedBox {
  box: Box;
  /** `user`, or the machine box's source. */
  source: string;
  /** 0 for the user's own box. */
  doubt: number;
}

/** The box to show, export and train on: the user's, else a machine's, else the upright one. A bare click has none. */
export function boxOf(project: Project, object: ObjectRecord): SourcedBox | undefined {
  if (object.box) return { box: object.box, source: 'user', doubt: 0 };
  const upright = object.upright && { box: boxFromRect(object.upright), source: 'user' as const, doubt: 0 };
  return project.get('machine', object.id) ?? upright;
}

/** Where an object is: its click, else the centre of its box. */
export function positionOf(project: Project, object: ObjectRecord): Point | undefined {
  if (object.click) return object.click;
  const box = object.box ?? (object.upright ? boxFromRect(object.upright) : project.get('machine', object.id)?.box);
  return box && centreOf(box);
}

/** Whether a labeller may give this object a box. */
export const wantsMachineBox = (object: ObjectRecord): boolean => !object.box && !object.accepted;

/** Gives an object the user's own box. That replaces an upright box, and a click that now lies outside. */
export function setBox(object: ObjectRecord, box: Box): Change {
  const { click, upright, accepted, ...rest } = object;
  return { before: object, after: { ...rest, box, ...(click && boxContains(box, click) && { click }) } };
}
