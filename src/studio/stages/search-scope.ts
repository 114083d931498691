/** Where the detector is to look. */
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { intersectRects, wholeRect } from '../../geometry/rect';
import { visibleRect } from '../canvas/camera';
import { cameraOn, useView } from '../canvas/view';
import { forEachProject } from '../each-project';
import type { Part } from '../runs/sections';
import { soleMark } from '../selection/edits';
import { currentProject } from '../session';
import { currentImage, useWorkspace } from '../workspace';

export const SCOPES = [
  { value: 'everywhere', label: 'Every image', about: 'Unfinished ones first; the rest are checked for disputes' },
  { value: 'unfinished', label: 'Unfinished images' },
  { value: 'image', label: 'The open image' },
  { value: 'view', label: 'What is in view' },
  { value: 'area', label: 'The selected area' },
] as const;

type Scope = (typeof SCOPES)[number]['value'];

/** It outlasts the panel, so that a second search of one view does not turn into a search of everything. */
export const useScope = create<{ scope: Scope }>(() => ({ scope: 'everywhere' }));

forEachProject(() => useScope.setState(useScope.getInitialState()));

function partsIn(scope: Scope): Part[] {
  if (scope === 'everywhere' || scope === 'unfinished') {
    return currentProject()
      .images()
      .sort((a, b) => Math.sign(a.finished.length) - Math.sign(b.finished.length))
      .filter(({ finished }) => scope === 'everywhere' || !finished.length)
      .map(({ id }) => ({ imageId: id }));
  }
  const image = currentImage();
  if (!image) return [];
  if (scope === 'image') return [{ imageId: image.id }];
  const [view, selected] = [useView.getState(), soleMark()?.record];
  const rect =
    scope === 'view' ? visibleRect(cameraOn(image, view), view.viewport) : selected?.kind === 'area' && selected.rect;
  const area = rect && intersectRects(rect, wholeRect(image));
  return area ? [{ imageId: image.id, area }] : [];
}

export const partsToSearch = (): Part[] => partsIn(useScope.getState().scope);

/** As `partsToSearch`, following the open image, the selection and the camera where they matter. */
export function usePartsToSearch(): Part[] {
  const { scope } = useScope();
  useWorkspace(useShallow(({ imageId, selection }) => [imageId, scope === 'area' && selection]));
  useView(useShallow(({ aim, viewport }) => (scope === 'view' ? [aim, viewport] : [])));
  return partsIn(scope);
}
