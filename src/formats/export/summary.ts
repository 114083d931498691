import { group } from 'd3-array';
import type { Writer } from '../format';
import { counted } from '../notes';
import { isTile, type Page } from './page';
import type { Selection } from './pages';

/** What was written, and how much of it no person has seen. */
export function summaryOf(pages: Page[], { title, holdsClicks }: Writer, scope: Selection['scope']): string {
  const items = pages.flatMap((page) => page.items);
  const boxes = items.filter(({ box }) => box).length;
  const clicks = holdsClicks ? items.length - boxes : 0;
  const marks = counted(boxes, 'box', 'boxes') + (clicks ? ` and ${counted(clicks, 'click')}` : '');
  const pictures = counted(pages.length, pages.some(isTile) ? 'picture' : 'image');
  const splits = [...group(pages, ({ split }) => split)].map(([split, { length }]) => `${split} ${length}`);
  const [unreviewed, suggested] = ['unreviewed', 'suggested'].map(
    (status) => items.filter(({ origin }) => origin?.status === status).length,
  );
  return [
    `${title}: ${marks} on ${pictures}${scope === 'training set' ? ` (${splits.join(', ')})` : ''}.`,
    suggested && scope !== 'detections' && `That includes ${counted(suggested, 'suggestion')}, marked as such.`,
    unreviewed && `Nobody reviewed ${counted(unreviewed, 'machine box', 'machine boxes')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
