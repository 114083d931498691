import type { Size } from '../../geometry/rect';
import type { ImageRecord } from '../../project/records';
import type { Camera } from './camera';

export interface LayerProps {
  image: ImageRecord;
  camera: Camera;
  viewport: Size;
}

/** The props that put a Konva node's children in image pixels. */
export const inImagePixels = ({ x, y, zoom }: Camera) => ({ x, y, scaleX: zoom, scaleY: zoom });
