import type { BBox } from 'rbush';
import type { Rect, Size } from '../../geometry/rect';
import type { Camera } from './camera';

/** Draws what lies in `rect` on a context in image pixels, and returns the effort, as a share of one frame's. */
export type Painter = (context: OffscreenCanvasRenderingContext2D, rect: Rect, zoom: number) => number;

/** The side of a cell, and how far a mark's lines and text reach past its extent, in screen pixels. */
const CELL = 96;
const BLEED = 12;

/** Which cells a picture holds. They are counted from the image's origin, so that a pan keeps them. */
interface Grid {
  /** Device pixels per image pixel. */
  scale: number;
  left: number;
  top: number;
}

/**
 * A bitmap of what is on screen, repainted a cell at a time. An edit repaints only the cells it touches, a pan only
 * those it uncovers, and a zoom shows the old bitmap stretched until it is replaced. No frame takes more than its share
 * of effort, so the cost of a frame does not depend on how much there is to draw.
 */
export class Picture {
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly side: number;
  private readonly columns: number;
  private readonly cells: number[];
  /** Oldest first, so that every cell gets its turn during a long zoom. */
  private stale = new Set<number>();
  private grid?: Grid;

  constructor(
    viewport: Size,
    private readonly pixelRatio: number,
    private readonly paint: Painter,
  ) {
    this.side = Math.round(CELL * pixelRatio);
    const [columns, rows] = [viewport.width, viewport.height].map(
      (length) => Math.ceil((length * pixelRatio) / this.side) + 1,
    );
    this.columns = columns;
    this.cells = Array.from({ length: columns * rows }, (_, cell) => cell);
    const canvas = new OffscreenCanvas(columns * this.side, rows * this.side);
    this.context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    canvas.addEventListener('contextrestored', () => this.invalidateAll());
  }

  /** For another image: nothing of the old bitmap may show. */
  clear(): void {
    this.grid = undefined;
    this.context.reset();
  }

  invalidateAll(): void {
    for (const cell of this.cells) this.stale.add(cell);
  }

  /** `extent` is in image pixels. */
  invalidate({ minX, minY, maxX, maxY }: BBox): void {
    if (!this.grid || this.stale.size === this.cells.length) return;
    const { scale, left, top } = this.grid;
    const bleed = BLEED * this.pixelRatio;
    const first = (at: number, start: number) => Math.max(0, Math.floor((at * scale - bleed) / this.side) - start);
    const last = (at: number, start: number) => Math.floor((at * scale + bleed) / this.side) - start;
    const lastRow = Math.min(last(maxY, top), this.cells.length / this.columns - 1);
    const lastColumn = Math.min(last(maxX, left), this.columns - 1);
    for (let row = first(minY, top); row <= lastRow; row++) {
      for (let column = first(minX, left); column <= lastColumn; column++) this.stale.add(row * this.columns + column);
    }
  }

  /** Draws on a context in screen pixels. Returns whether cells are left for another frame. */
  draw(target: CanvasRenderingContext2D, camera: Camera): boolean {
    const [x, y] = [Math.round(camera.x * this.pixelRatio), Math.round(camera.y * this.pixelRatio)];
    const grid = {
      scale: camera.zoom * this.pixelRatio,
      left: Math.floor(-x / this.side),
      top: Math.floor(-y / this.side),
    };
    this.moveTo(grid);
    let effort = 0;
    for (const cell of this.stale) {
      if (effort >= 1) break;
      effort += this.repaint(cell, grid);
      this.stale.delete(cell);
    }
    target.save();
    target.resetTransform();
    target.drawImage(this.context.canvas, x + grid.left * this.side, y + grid.top * this.side);
    target.restore();
    return this.stale.size > 0;
  }

  private moveTo(grid: Grid): void {
    const old = this.grid;
    this.grid = grid;
    if (!old) return this.invalidateAll();
    if (old.scale === grid.scale && old.left === grid.left && old.top === grid.top) return;
    const stretch = grid.scale / old.scale;
    const { context, side } = this;
    context.save();
    context.globalCompositeOperation = 'copy';
    context.setTransform(
      stretch,
      0,
      0,
      stretch,
      (old.left * stretch - grid.left) * side,
      (old.top * stretch - grid.top) * side,
    );
    context.drawImage(context.canvas, 0, 0);
    context.restore();
    if (stretch !== 1) return this.invalidateAll();
    const isKept = (cell: number) => {
      const column = (cell % this.columns) + grid.left - old.left;
      const was = cell + (grid.top - old.top) * this.columns + grid.left - old.left;
      return column >= 0 && column < this.columns && was in this.cells && !this.stale.has(was);
    };
    this.stale = new Set(this.cells.filter((cell) => !isKept(cell)));
  }

  private repaint(cell: number, { scale, left, top }: Grid): number {
    const { context, side } = this;
    const [column, row] = [cell % this.columns, Math.floor(cell / this.columns)];
    const bleed = BLEED * this.pixelRatio;
    const reach = (side + 2 * bleed) / scale;
    const corner = { x: ((left + column) * side - bleed) / scale, y: ((top + row) * side - bleed) / scale };
    context.save();
    context.beginPath();
    context.rect(column * side, row * side, side, side);
    context.clip();
    context.clearRect(column * side, row * side, side, side);
    context.setTransform(scale, 0, 0, scale, -left * side, -top * side);
    const effort = this.paint(context, { ...corner, width: reach, height: reach }, scale / this.pixelRatio);
    context.restore();
    return effort;
  }
}
