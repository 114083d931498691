import { Redo2, Undo2 } from 'lucide-react';
import { type Edit, subjectOf } from '../../project/edit';
import type { Command } from '../commands/command';
import { currentHistory, currentProject } from '../session';
import { cancelGesture } from '../tools/gesture';
import { openImage } from '../workspace';

/** Opens the image that an edit changed, if it changed just one, so that nothing is undone out of sight. */
function reveal(edit: Edit): void {
  const imageIds = new Set(edit.map(subjectOf).map((record) => ('imageId' in record ? record.imageId : record.id)));
  const [imageId] = imageIds;
  if (imageIds.size === 1 && currentProject().get('image', imageId)) openImage(imageId);
}

export const undo = {
  label: 'Undo',
  icon: Undo2,
  keys: ['$mod+z'],
  repeats: true,
  enabled: () => currentHistory().canUndo,
  run: () => cancelGesture() || reveal(currentHistory().undo()),
} satisfies Command;

export const redo = {
  label: 'Redo',
  icon: Redo2,
  keys: ['$mod+Shift+z', '$mod+y'],
  repeats: true,
  enabled: () => currentHistory().canRedo,
  run: () => cancelGesture() || reveal(currentHistory().redo()),
} satisfies Command;
