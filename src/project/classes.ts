import { newId } from './edit';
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

/** A class to add. `pending` counts those that the same edit adds before it, so that each gets its own colour. */
export const newClass = (project: Project, name: string, pending = 0): ClassRecord => ({
  kind: 'class',
  id: newId(),
  order: project.nextOrder(),
  name,
  colour: CLASS_COLOURS[(project.count('class') + pending) % CLASS_COLOURS.length],
});
