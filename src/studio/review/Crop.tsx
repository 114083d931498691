import { useEffect, useState } from 'react';
import { boundsOf, type Box, longSideFirst } from '../../geometry/box';
import type { Rect, Size } from '../../geometry/rect';
import { useSession } from '../session';
import { studioImagery } from '../tiles/imagery';
import { type Draw, Drawing } from '../watch/Drawing';
import { INK, toPicture } from '../watch/paint';

/** The ground to show round a box: turned so that the box lies level, which takes up `fill` of its width or height. */
export function frameAround(box: Box, { width, height }: Size, fill: number): Box {
  const level = longSideFirst(box);
  const scale = Math.max(level.w / width, level.h / height) / fill;
  return { ...level, w: width * scale, h: height * scale };
}

interface CropProps {
  label: string;
  imageId: string;
  frame: Box;
  /** The most pixels that the frame's width is worth reading at. */
  resolution: number;
  /** In the image's own pixels. */
  draw?: Draw;
}

/** A turned piece of an image, shown upright. */
export function Crop({ label, imageId, frame: { cx, cy, w, h, angle }, resolution, draw }: CropProps) {
  const image = useSession(({ project }) => project.get('image', imageId));
  const [read, setRead] = useState<{ picture: OffscreenCanvas; window: Rect }>();

  useEffect(() => {
    if (!image) return;
    const window = boundsOf({ cx, cy, w, h, angle });
    const scale = (resolution * devicePixelRatio) / w;
    const size = { width: Math.ceil(window.width * scale), height: Math.ceil(window.height * scale) };
    let wanted = true;
    // An image that cannot be read stays dark here. The studio asks for it elsewhere.
    studioImagery.read(image, window, size).then(
      (pixels) => wanted && setRead({ picture: toPicture(pixels), window }),
      () => undefined,
    );
    return () => {
      wanted = false;
      setRead(undefined);
    };
  }, [image, cx, cy, w, h, angle, resolution]);

  const drawAll: Draw = (context, pixel) => {
    Object.assign(context, { fillStyle: INK }).fillRect(0, 0, w, h);
    context.translate(w / 2, h / 2);
    context.rotate(-angle);
    context.translate(-cx, -cy);
    if (read) context.drawImage(read.picture, read.window.x, read.window.y, read.window.width, read.window.height);
    draw?.(context, pixel);
  };
  return <Drawing label={label} size={{ width: w, height: h }} draw={drawAll} />;
}
