import type Konva from 'konva';
import { useEffect, useRef } from 'react';
import { Layer, Shape } from 'react-konva/lib/ReactKonvaCore';
import { drawImage, onTilesChanged } from '../tiles/draw';
import { visibleRect } from './camera';
import { inImagePixels, type LayerProps } from './layer';
import { useView } from './view';

export function ImageLayer({ image, camera, viewport }: LayerProps) {
  const layer = useRef<Konva.Layer>(null);
  const filter = useView(({ brightness, contrast }) =>
    brightness === 1 && contrast === 1 ? 'none' : `brightness(${brightness}) contrast(${contrast})`,
  );

  useEffect(() => onTilesChanged(() => layer.current?.batchDraw()), []);
  useEffect(() => layer.current?.getNativeCanvasElement().style.setProperty('filter', filter), [filter]);

  const draw = ({ _context, canvas }: Konva.Context) =>
    drawImage(_context, image, visibleRect(camera, viewport), camera.zoom * canvas.getPixelRatio());

  return (
    <Layer ref={layer} {...inImagePixels(camera)}>
      <Shape sceneFunc={draw} />
    </Layer>
  );
}
