/** What part of the open image is on screen, and the ways to change that. */
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Point } from '../../geometry/point';
import { type Rect, type Size, wholeRect } from '../../geometry/rect';
import type { ImageRecord } from '../../project/records';
import { currentImage, openImage } from '../workspace';
import { type Camera, centredOn, fitted, zoomedAbout } from './camera';

interface View {
  viewport: Size;
  /** Where the user left the camera on an image, or a rectangle to fit. Any other image is fitted whole. */
  aim?: { imageId: string } & ({ camera: Camera } | { rect: Rect });
  /** In screen pixels, while the pointer is over the canvas. */
  pointer?: Point;
  /** Factors, with 1 for the image as it is. They change the view alone. */
  brightness: number;
  contrast: number;
  labelsHidden: boolean;
  /** Whether the key is held that makes any drag a pan. */
  grabbing: boolean;
}

export const useView = create<View>(() => ({
  viewport: { width: 0, height: 0 },
  brightness: 1,
  contrast: 1,
  labelsHidden: false,
  grabbing: false,
}));

export function cameraOn(image: ImageRecord, { aim, viewport }: View): Camera {
  if (aim?.imageId !== image.id) return fitted(wholeRect(image), viewport);
  return 'camera' in aim ? aim.camera : fitted(aim.rect, viewport);
}

export const useCamera = (image: ImageRecord): Camera => useView(useShallow((view) => cameraOn(image, view)));

function moveCamera(move: (camera: Camera, viewport: Size, image: Size) => Camera): void {
  const image = currentImage();
  const view = useView.getState();
  if (image)
    useView.setState({ aim: { imageId: image.id, camera: move(cameraOn(image, view), view.viewport, image) } });
}

export const fitImage = (): void => useView.setState({ aim: undefined });

/** In screen pixels. */
export const panBy = (dx: number, dy: number): void => moveCamera(({ x, y, zoom }) => ({ x: x + dx, y: y + dy, zoom }));

export const centreOn = (point: Point): void => moveCamera(({ zoom }, viewport) => centredOn(point, zoom, viewport));

/** About a screen point, or else the middle. */
export const zoomBy = (factor: number, anchor?: Point): void =>
  moveCamera((camera, viewport, image) => {
    const middle = { x: viewport.width / 2, y: viewport.height / 2 };
    return zoomedAbout(camera, anchor ?? middle, factor, fitted(wholeRect(image), viewport).zoom / 4);
  });

/** Opens an image with `rect` filling the canvas. */
export function showRect(imageId: string, rect: Rect): void {
  openImage(imageId);
  useView.setState({ aim: { imageId, rect } });
}
