/** Cuts part of an image, with its labels, into tiles. */
import RBush, { type BBox } from 'rbush';
import { chain, translation } from '../../geometry/affine';
import { boundsOf, boxFromRect } from '../../geometry/box';
import { sharedArea } from '../../geometry/overlap';
import type { Point } from '../../geometry/point';
import { extentOf, intersectRects, type Rect, rectContains, squareAround } from '../../geometry/rect';
import { tilesOver } from '../../geometry/tiles';
import { withoutExtension } from '../paths';
import type { Item, Page } from './page';

/** DOTA's usual 200 px on 1,024. */
const OVERLAP_SHARE = 200 / 1024;

/** With less of it in the tile than this, an object counts as cut, as in MMRotate's tiler. */
const WHOLE_SHARE = 0.7;

function itemIn(tile: Rect, item: Item): Item[] {
  const { box, click } = item;
  const shown = box && sharedArea(box, boxFromRect(tile)) / (box.w * box.h);
  const clickShown = click && rectContains(tile, click);
  if (box ? !shown : !clickShown) return [];
  return [
    {
      ...item,
      box: box && { ...box, cx: box.cx - tile.x, cy: box.cy - tile.y },
      click: clickShown ? { x: click.x - tile.x, y: click.y - tile.y } : undefined,
      cut: (!!shown && shown < WHOLE_SHARE) || undefined,
    },
  ];
}

/** The whole pixels inside a rectangle. */
function snapped({ x, y, width, height }: Rect): Rect {
  const [left, top] = [Math.ceil(x), Math.ceil(y)];
  return { x: left, y: top, width: Math.floor(x + width) - left, height: Math.floor(y + height) - top };
}

/** Returns a function that cuts areas of a whole image's page. Tiles are named `<stem>__<x>__<y>`, as DOTA's are. */
export function tileCutter(page: Page, side: number): (area: Rect) => Page[] {
  const tree = new RBush<BBox & { index: number }>().load(
    page.items.map(({ box, click }, index) => ({
      ...extentOf(box ? boundsOf(box) : squareAround(click as Point, 0)),
      index,
    })),
  );
  const { georeference } = page;
  const tileAt = (tile: Rect): Page => ({
    ...page,
    window: tile,
    name: `${withoutExtension(page.name)}__${tile.x}__${tile.y}.png`,
    georeference: georeference && { ...georeference, toMap: chain(translation(tile.x, tile.y), georeference.toMap) },
    items: tree
      .search(extentOf(tile))
      .sort((a, b) => a.index - b.index)
      .flatMap(({ index }) => itemIn(tile, page.items[index])),
  });
  return (area) => {
    const inside = intersectRects(snapped(area), page.window);
    return inside ? tilesOver(inside, side, Math.round(side * OVERLAP_SHARE)).map(tileAt) : [];
  };
}
