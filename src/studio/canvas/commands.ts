import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import type { Command } from '../commands/command';
import { fitImage, useView, zoomBy } from './view';

const ZOOM_STEP = Math.SQRT2;

export const zoomIn = { label: 'Zoom in', icon: ZoomIn, keys: ['+', '='], repeats: true, run: () => zoomBy(ZOOM_STEP) };
export const zoomOut = {
  label: 'Zoom out',
  icon: ZoomOut,
  keys: ['-'],
  repeats: true,
  run: () => zoomBy(1 / ZOOM_STEP),
};
export const fit = { label: 'Fit the image', icon: Maximize, keys: ['Digit0'], run: fitImage };

const whileHeld = (label: string, key: string, flag: 'grabbing' | 'labelsHidden'): Command => ({
  label,
  keys: [key],
  run: () => useView.setState({ [flag]: true }),
  release: () => useView.setState({ [flag]: false }),
});

export const VIEW_COMMANDS: Command[] = [
  zoomIn,
  zoomOut,
  fit,
  whileHeld('Pan: hold and drag', 'Space', 'grabbing'),
  whileHeld('Hide labels: hold', 'h', 'labelsHidden'),
];
