import { memo, type PointerEvent } from 'react';
import { intersectRects, wholeRect } from '../../geometry/rect';
import type { ImageRecord } from '../../project/records';
import { Thumbnail } from '../tiles/Thumbnail';
import { visibleRect } from './camera';
import { centreOn, useCamera, useView } from './view';

/** Of the map's longer side, in screen pixels. */
const SIDE = 132;

const Still = memo(Thumbnail);

/** Where on the image the view is, for as long as some of the image is off screen. A press or a drag goes there. */
export function Overview({ image }: { image: ImageRecord }) {
  const viewport = useView((view) => view.viewport);
  const seen = intersectRects(visibleRect(useCamera(image), viewport), wholeRect(image));
  if (!viewport.width || (seen && seen.width * seen.height > 0.99 * image.width * image.height)) return null;
  const scale = SIDE / Math.max(image.width, image.height);

  function goTo({ buttons, clientX, clientY, currentTarget, pointerId }: PointerEvent) {
    if (!buttons) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    centreOn({ x: (clientX - left) / scale, y: (clientY - top) / scale });
  }

  return (
    <div
      className="floating overview"
      role="img"
      aria-label="Overview map"
      style={{ width: image.width * scale, height: image.height * scale }}
      onPointerDown={goTo}
      onPointerMove={goTo}
    >
      <Still image={image} />
      {seen && (
        <div
          className="overview-seen"
          style={{ left: seen.x * scale, top: seen.y * scale, width: seen.width * scale, height: seen.height * scale }}
        />
      )}
    </div>
  );
}
