import { create } from 'zustand';
import { type ImageState, imageState } from '../../project/ground';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { useSession } from '../session';

export interface ImageFilter {
  /** Part of the name, in any letter case. */
  text: string;
  state: ImageState | 'all';
}

export const useImageFilter = create<ImageFilter>(() => ({ text: '', state: 'all' }));

useSession.subscribe(() => useImageFilter.setState(useImageFilter.getInitialState()));

export function listedImages(project: Project, { text, state }: ImageFilter): ImageRecord[] {
  const wanted = text.trim().toLowerCase();
  return project
    .images()
    .filter(
      (image) => image.name.toLowerCase().includes(wanted) && (state === 'all' || imageState(project, image) === state),
    );
}
