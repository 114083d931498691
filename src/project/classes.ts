import { InputError } from '../host/input-error';
import { type Edit, newId, removed, updated } from './edit';
import type { Project } from './project';
import type { ClassRecord } from './records';

/** Bright, so that they stand out on imagery, and with neighbours that differ in lightness as well as hue. */
export const CLASS_COLOURS = [
  '#ffd23f',
  '#3ec9ff',
  '#ff5d8f',
  '#6ee86e',
  '#ff9a3c',
  '#b98cff',
  '#2ee6c8',
  '#ff6b57',
  '#d4f23c',
  '#7c9cff',
  '#f58cf0',
  '#f2f2f2',
];

/** Well above LVIS, which has 1,203 classes and is the largest vocabulary in common use for detection. */
export const MAX_CLASSES = 2000;
export const MAX_CLASS_NAME = 200;

/** A class to add. `pending` counts those that the same edit adds before it, so that each gets its own colour. */
export function newClass(project: Project, name: string, pending = 0): ClassRecord {
  const place = project.count('class') + pending;
  if (place >= MAX_CLASSES) throw new InputError(`A project holds at most ${MAX_CLASSES} classes.`);
  if (name.length > MAX_CLASS_NAME) throw new InputError(`A class name has at most ${MAX_CLASS_NAME} characters.`);
  const taken = new Set(project.all('class').map(({ colour }) => colour));
  const colour =
    CLASS_COLOURS.filter((free) => !taken.has(free))[pending] ?? CLASS_COLOURS[place % CLASS_COLOURS.length];
  return { kind: 'class', id: newId(), order: project.nextOrder(), name, colour };
}

/** The objects and suggestions of a class. */
export const membersOf = (project: Project, classId: string) =>
  [...project.all('object'), ...project.all('suggestion')].filter((record) => record.classId === classId);

/** Replaces the list of finished classes on all ground whose list `revise` shortens. */
const unfinish = (project: Project, revise: (finished: string[]) => string[]): Edit =>
  [...project.all('image'), ...project.all('area')].flatMap((ground) => {
    const finished = revise(ground.finished);
    return finished.length < ground.finished.length ? [updated(ground, { finished })] : [];
  });

export const removeClass = (project: Project, record: ClassRecord): Edit => [
  ...membersOf(project, record.id).map(removed),
  ...unfinish(project, (finished) => finished.filter((id) => id !== record.id)),
  removed(record),
];

/** Ground stays finished for the merged class only where it was for both: elsewhere some of its objects are unmarked. */
export const mergeClass = (project: Project, from: ClassRecord, intoId: string): Edit => [
  ...membersOf(project, from.id).map((member) => updated(member, { classId: intoId })),
  ...unfinish(project, (finished) => finished.filter((id) => id !== (finished.includes(from.id) ? from.id : intoId))),
  removed(from),
];

/** Moves a class to a place in the list, counted from 0. */
export function moveClass(project: Project, record: ClassRecord, place: number): Edit {
  const classes = project.classes();
  return classes
    .filter(({ id }) => id !== record.id)
    .toSpliced(place, 0, record)
    .flatMap((moved, i) => (moved.id === classes[i].id ? [] : [updated(moved, { order: classes[i].order })]));
}
