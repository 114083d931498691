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

const catalogues = new WeakMap<Project, { revision: number; images: ImageRecord[]; names: string[] }>();

/** The images in order, and their names in lower case. They are made anew only when an image has changed. */
function catalogueOf(project: Project) {
  const revision = project.revision('image');
  const known = catalogues.get(project);
  if (known?.revision === revision) return known;
  const images = project.images();
  const catalogue = { revision, images, names: images.map(({ name }) => name.toLowerCase()) };
  catalogues.set(project, catalogue);
  return catalogue;
}

export function listedImages(project: Project, { text, state }: ImageFilter): ImageRecord[] {
  const wanted = text.trim().toLowerCase();
  const { images, names } = catalogueOf(project);
  return images.filter(
    (image, i) => names[i].includes(wanted) && (state === 'all' || imageState(project, image) === state),
  );
}
