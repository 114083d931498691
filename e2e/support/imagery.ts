import type { Page } from '@playwright/test';
import type { Spot } from './editor';

/** The mean RGBA of a square of the canvas, from a place on the open image. Empty while there is no canvas. */
export const colourAt = (page: Page, spot: Spot, side = 1): Promise<number[]> =>
  page.evaluate(
    ([x, y, side]) => {
      const frame = document.querySelector<HTMLElement>('[data-camera]');
      const canvas = frame?.querySelector('canvas');
      if (!frame?.dataset.camera || !canvas?.width) return [];
      const [left, top, zoom] = frame.dataset.camera.split(' ').map(Number);
      // Reading the canvas itself would change how the browser draws it.
      const probe = new OffscreenCanvas(side, side).getContext('2d') as OffscreenCanvasRenderingContext2D;
      probe.drawImage(canvas, -Math.floor(left + x * zoom), -Math.floor(top + y * zoom));
      const { data } = probe.getImageData(0, 0, side, side);
      const sums = [0, 0, 0, 0];
      data.forEach((value, i) => (sums[i % 4] += i % 4 === 3 ? value : value * data[i | 3]));
      return sums.map((sum, channel) => sum / (channel === 3 ? side * side : sums[3] || 1));
    },
    [...spot, side],
  );

/** Drops files or folders from the disk on the window, as a file manager does. */
export async function dropFiles(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  }
}
