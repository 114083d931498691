import Konva from 'konva/lib/Core';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { Stage } from 'react-konva/lib/ReactKonvaCore';
import type { ImageRecord } from '../../project/records';
import { cancelGesture } from '../tools/gesture';
import { useWorkspace } from '../workspace';
import { HandLayer } from './HandLayer';
import { ImageLayer } from './ImageLayer';
import { listenForPointer } from './input';
import { MarkLayer } from './MarkLayer';
import { useCamera, useView } from './view';

export function Canvas({ image }: { image: ImageRecord }) {
  const element = useRef<HTMLDivElement>(null);
  const viewport = useView((view) => view.viewport);
  const camera = useCamera(image);
  const grabbing = useView((view) => view.grabbing);
  const tool = useWorkspace((workspace) => workspace.tool);

  useLayoutEffect(() => {
    const canvas = element.current as HTMLDivElement;
    const observer = new ResizeObserver(() => {
      // Zooming the page changes the ratio, which Konva reads only for a new stage.
      Konva.pixelRatio = devicePixelRatio;
      useView.setState({ viewport: { width: canvas.clientWidth, height: canvas.clientHeight } });
    });
    observer.observe(canvas);
    const stopListening = listenForPointer(canvas);
    return () => {
      observer.disconnect();
      stopListening();
    };
  }, []);

  // A gesture belongs to the image and the tool that it began with.
  useEffect(() => () => void cancelGesture(), [image.id, tool]);

  return (
    <div
      ref={element}
      className={grabbing ? 'canvas canvas-grabbing' : 'canvas'}
      role="application"
      aria-label="Canvas"
      tabIndex={0}
      data-camera={[camera.x, camera.y, camera.zoom].join(' ')}
    >
      {viewport.width > 0 && viewport.height > 0 && (
        <Stage key={Konva.pixelRatio} {...viewport} listening={false}>
          <ImageLayer image={image} camera={camera} viewport={viewport} />
          <MarkLayer image={image} camera={camera} viewport={viewport} />
          <HandLayer image={image} camera={camera} viewport={viewport} />
        </Stage>
      )}
    </div>
  );
}
