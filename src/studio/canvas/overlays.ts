import { useEffect } from 'react';
import { create } from 'zustand';
import type { Rect } from '../../geometry/rect';

export interface CanvasView {
  imageId: string;
  /** Screen pixels per image pixel: a line one screen pixel wide has `lineWidth = 1 / zoom`. */
  zoom: number;
  /** The part of the image's plane that is on screen. */
  visible: Rect;
}

/** Draws over the labels. The context is in the pixels of the full-size image. */
export type Overlay = (context: CanvasRenderingContext2D, view: CanvasView) => void;

export const useOverlays = create<readonly Overlay[]>(() => []);

/** Draws `overlay` on the canvas while a component is mounted. A new function draws again. */
export function useCanvasOverlay(overlay: Overlay): void {
  useEffect(() => {
    useOverlays.setState((overlays) => [...overlays, overlay], true);
    return () => useOverlays.setState((overlays) => overlays.filter((other) => other !== overlay), true);
  }, [overlay]);
}
