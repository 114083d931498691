import { useEffect, useRef } from 'react';
import { wholeRect } from '../../geometry/rect';
import type { ImageRef } from '../../imagery/imagery';
import { bitmapFor, grantWishes, onTilesChanged, wishes } from './bitmaps';
import './tiles.css';

/** In pixels, of the longer side: sharp in the list and in the overview map. */
const SIDE = 192;

/** The whole image, fitted into its parent. */
export function Thumbnail({ image }: { image: ImageRef }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = SIDE / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    const wish = { image, window: wholeRect(image), size: { width, height } };
    const forget = () => {
      stopListening();
      wishes.thumbnails.delete(wish);
    };
    const show = () => {
      const bitmap = bitmapFor(wish);
      if (!bitmap) return;
      context?.drawImage(bitmap, 0, 0);
      forget();
    };
    const stopListening = onTilesChanged(show);
    context?.clearRect(0, 0, width, height);
    wishes.thumbnails.add(wish);
    show();
    grantWishes();
    return forget;
  }, [image, width, height]);

  return <canvas ref={canvas} className="thumbnail" width={width} height={height} aria-hidden />;
}
