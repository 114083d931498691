import { type PointerEvent, useEffect, useRef } from 'react';
import type { Point } from '../../geometry/point';
import type { Size } from '../../geometry/rect';
import { useSize } from './use-size';

/** `pixel` is the length of one CSS pixel in the drawing's own units. */
export type Draw = (context: CanvasRenderingContext2D, pixel: number) => void;

interface DrawingProps {
  label: string;
  /** The extent of the drawing's own units. It is shown as wide as its parent. */
  size: Size;
  /** A new function draws again. */
  draw: Draw;
  /** For a drawing with hundreds of marks: it waits for a frame of its own, so that no frame is long. */
  heavy?: boolean;
  /** In the drawing's units; nothing when the pointer leaves. */
  onPoint?: (point: Point | undefined) => void;
}

const waiting = new Map<HTMLCanvasElement, () => void>();

function paintNext(): void {
  const [[canvas, paint]] = waiting;
  waiting.delete(canvas);
  if (waiting.size) requestAnimationFrame(paintNext);
  paint();
}

function paintInTurn(canvas: HTMLCanvasElement, paint: () => void): void {
  if (!waiting.size) requestAnimationFrame(paintNext);
  waiting.set(canvas, paint);
}

export function Drawing({ label, size: { width, height }, draw, heavy, onPoint }: DrawingProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useSize(canvas).width;

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || !shown) return;
    const paint = () => {
      const scale = Math.round(shown * devicePixelRatio) / width;
      Object.assign(context.canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
      context.scale(scale, scale);
      draw(context, width / shown);
    };
    if (heavy) paintInTurn(context.canvas, paint);
    else paint();
  }, [draw, heavy, shown, width, height]);

  const point = ({ nativeEvent: { offsetX, offsetY } }: PointerEvent) =>
    onPoint?.({ x: (offsetX * width) / shown, y: (offsetY * width) / shown });

  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label}
      style={{
        display: 'block',
        cursor: onPoint && 'crosshair',
        width: '100%',
        aspectRatio: `${width} / ${height}`,
        borderRadius: 'var(--radius)',
      }}
      onPointerMove={point}
      onPointerLeave={() => onPoint?.(undefined)}
    />
  );
}
