import { ChevronLeft, ChevronRight, CircleCheck, Lock, Trash2 } from 'lucide-react';
import { updated } from '../../project/edit';
import { isFinished, isScene, removeImage, setFinished } from '../../project/ground';
import type { AreaRecord, ImageRecord } from '../../project/records';
import type { Command } from '../commands/command';
import { notify } from '../notices';
import { soleMark } from '../selection/edits';
import { commit, currentProject } from '../session';
import { counted } from '../ui/words';
import { currentImage, openImage } from '../workspace';
import { listedImages, useImageFilter } from './filter';
import { finishGround } from './finishing';

/** The listed images on either side of one, which need not be listed itself. */
export function neighboursOf({ order }: ImageRecord): { previous?: ImageRecord; next?: ImageRecord } {
  const images = listedImages(currentProject(), useImageFilter.getState());
  return {
    previous: images.findLast((image) => image.order < order),
    next: images.find((image) => image.order > order),
  };
}

export function stepImage(side: 'previous' | 'next'): void {
  const image = currentImage();
  const neighbour = image && neighboursOf(image)[side];
  if (neighbour) openImage(neighbour.id);
}

export const previousImage = {
  label: 'Previous image',
  icon: ChevronLeft,
  keys: ['a', 'PageUp'],
  repeats: true,
  run: () => stepImage('previous'),
};
export const nextImage = {
  label: 'Next image',
  icon: ChevronRight,
  keys: ['d', 'PageDown'],
  repeats: true,
  run: () => stepImage('next'),
};

/** The selected area, or else the open image. A scene is not marked whole, unless an import has marked it so. */
export function groundInHand(): ImageRecord | AreaRecord | undefined {
  const selected = soleMark()?.record;
  if (selected?.kind === 'area') return selected;
  const image = currentImage();
  return image && (!isScene(image) || image.finished.length || image.heldOut) ? image : undefined;
}

function isInHandFinished(): boolean {
  const ground = groundInHand();
  return !!ground && isFinished(currentProject(), ground);
}

export const toggleFinished = {
  label: 'Finished',
  icon: CircleCheck,
  keys: ['f'],
  enabled: () => !!groundInHand() && currentProject().count('class') > 0,
  active: isInHandFinished,
  run() {
    const ground = groundInHand();
    if (!ground) return;
    if (isInHandFinished()) commit([setFinished(currentProject(), ground, false)]);
    else finishGround([ground]);
  },
} satisfies Command;

export const toggleHeldOut = {
  label: 'Held out',
  icon: Lock,
  keys: ['o'],
  enabled: () => !!groundInHand(),
  active: () => !!groundInHand()?.heldOut,
  run() {
    const ground = groundInHand();
    if (ground) commit([updated(ground, { heldOut: !ground.heldOut })]);
  },
} satisfies Command;

export const removeOpenImage = {
  label: 'Remove this image from the project',
  icon: Trash2,
  run() {
    const image = currentImage();
    if (!image) return;
    const objects = counted(currentProject().countOnImage('object', image.id), 'object');
    commit(removeImage(currentProject(), image));
    notify({ tone: 'info', text: `Removed ${image.name} and its ${objects}. Undo brings it back.` });
  },
} satisfies Command;

export const IMAGE_COMMANDS: Command[] = [
  previousImage,
  nextImage,
  toggleFinished,
  {
    label: 'Finish and go to the next',
    keys: ['Shift+f'],
    enabled: toggleFinished.enabled,
    run() {
      const ground = groundInHand();
      if (ground && !isInHandFinished()) finishGround([ground], nextImage.run);
      else nextImage.run();
    },
  },
  toggleHeldOut,
];
