import { isFinished } from '../../project/ground';
import type { Project } from '../../project/project';
import type { AreaRecord } from '../../project/records';
import { HALO } from './paint';

const STYLES = {
  finished: { text: 'Finished', colour: '#7dffb0', dash: [] },
  heldOut: { text: 'Held out', colour: '#ffd08a', dash: [12, 5] },
  unfinished: { text: 'Unfinished', colour: '#e0e0e0', dash: [3, 4] },
};

const TAG_HEIGHT = 18;

/** `context` is in image pixels. */
export function paintArea(context: CanvasRenderingContext2D, project: Project, area: AreaRecord, zoom: number): void {
  const { text, colour, dash } =
    STYLES[area.heldOut ? 'heldOut' : isFinished(project, area) ? 'finished' : 'unfinished'];
  const [width, height] = [area.rect.width * zoom, area.rect.height * zoom];
  context.save();
  context.translate(area.rect.x, area.rect.y);
  context.scale(1 / zoom, 1 / zoom);
  context.strokeStyle = HALO;
  context.lineWidth = 4;
  context.strokeRect(0, 0, width, height);
  context.strokeStyle = colour;
  context.lineWidth = 2;
  context.setLineDash(dash);
  context.strokeRect(0, 0, width, height);

  context.font = '600 11px "Inter Variable", sans-serif';
  const tagWidth = context.measureText(text).width + 12;
  if (tagWidth < width && 2 * TAG_HEIGHT < height) {
    context.fillStyle = colour;
    context.fillRect(0, 0, tagWidth, TAG_HEIGHT);
    context.fillStyle = '#000';
    context.fillText(text, 6, 13);
  }
  context.restore();
}
