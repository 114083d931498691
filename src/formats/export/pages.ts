/** Chooses what an export holds. */
import { centreOf } from '../../geometry/box';
import { intersectRects, rectContains, wholeRect } from '../../geometry/rect';
import { isScene } from '../../project/ground';
import type { Project } from '../../project/project';
import type { AreaRecord, ImageRecord } from '../../project/records';
import type { Writer } from '../format';
import type { Notes } from '../notes';
import { type IndexOf, objectItems, suggestionItems } from './items';
import type { Page } from './page';
import { tileCutter } from './tiles';

/** The side of a training set's tiles unless the user chooses one: what DOTA's trainers use. */
export const DEFAULT_TILE_SIDE = 1024;

export interface Selection {
  /** `labels`: all objects. `training set`: finished ground alone, in splits. `detections`: suggestions alone. */
  scope: 'labels' | 'training set' | 'detections';
  /** By class id. Suggestions that score less are left out. */
  minScores: ReadonlyMap<string, number>;
  /** Cuts larger images into tiles of this many pixels a side. */
  tileSide?: number;
}

function wholePage(
  project: Project,
  image: ImageRecord,
  writer: Writer,
  { scope, minScores }: Selection,
  indexOf: IndexOf,
): Page {
  const objects = scope === 'detections' ? [] : objectItems(project, image.id, indexOf);
  const withSuggestions = scope === 'detections' || (scope === 'labels' && writer.marksSuggestions);
  const stateOf = ({ finished, heldOut }: ImageRecord | AreaRecord) => ({
    finished: finished.map(indexOf).filter((index) => index >= 0),
    heldOut,
  });
  const areas = project.onImage('area', image.id).map((area) => ({ rect: area.rect, ...stateOf(area) }));
  return {
    image,
    window: wholeRect(image),
    name: image.name,
    stem: '',
    georeference: image.georeference,
    split: image.split,
    ground: scope === 'detections' ? { finished: [], heldOut: false, areas: [] } : { ...stateOf(image), areas },
    items: withSuggestions ? [...objects, ...suggestionItems(project, image.id, indexOf, minScores)] : objects,
  };
}

/** Tiles of the given areas, each with the state of the ground that wholly covers it. */
function tilesOf(page: Page, areas: Page['ground']['areas'], side: number): Page[] {
  const cut = tileCutter(page, side);
  const all = [{ rect: page.window, ...page.ground }, ...page.ground.areas];
  const tiles = areas
    .flatMap(({ rect }) => cut(rect))
    .map((tile) => {
      const shares = all.map(({ rect }) => {
        const { width = 0, height = 0 } = intersectRects(rect, tile.window) ?? {};
        return (width * height) / (tile.window.width * tile.window.height);
      });
      const finished = [...new Set(all.flatMap((ground, i) => (shares[i] > 1 - 1e-9 ? ground.finished : [])))];
      return {
        ...tile,
        ground: { finished, heldOut: all.some(({ heldOut }, i) => heldOut && shares[i] > 0), areas: [] },
      };
    });
  // Areas that start at the same corner give tiles of one name.
  return [
    ...new Map(
      tiles
        .toSorted((a, b) => a.window.width * a.window.height - b.window.width * b.window.height)
        .map((tile) => [tile.name, tile]),
    ).values(),
  ];
}

export function choosePages(project: Project, writer: Writer, selection: Selection, notes: Notes): Page[] {
  const { scope, tileSide, minScores } = selection;
  const indices = new Map(project.classes().map(({ id }, index) => [id, index]));
  const indexOf: IndexOf = (id) => indices.get(id) ?? -1;
  const isFinished = ({ finished }: { finished: number[] }) => indices.size > 0 && finished.length === indices.size;

  function cutUp(page: Page): Page[] {
    const { image, ground, window } = page;
    const finishedAreas = scope === 'training set' && !isFinished(ground) ? ground.areas.filter(isFinished) : [];
    if (finishedAreas.length) return tilesOf(page, finishedAreas, tileSide ?? DEFAULT_TILE_SIDE);
    if (scope === 'training set' && !isFinished(ground)) return [page];
    const side = tileSide ?? (writer.pictureFolder && isScene(image) ? DEFAULT_TILE_SIDE : Infinity);
    return Math.max(image.width, image.height) > side ? tilesOf(page, [{ ...ground, rect: window }], side) : [page];
  }

  function whyLeftOut({ items, ground }: Page): string | undefined {
    if (scope === 'detections') return undefined;
    if (!items.length && !isFinished(ground) && !ground.areas.length) return 'unlabelled images';
    if (scope === 'labels') return undefined;
    if (!isFinished(ground)) return 'images that are not finished for every class';
    if (items.some(({ box }) => !box))
      return 'images with a click that has no box yet, which would train as background';
    return undefined;
  }

  return project.images().flatMap((image) => {
    const page = wholePage(project, image, writer, selection, indexOf);
    if (scope === 'labels' && !writer.marksSuggestions) {
      notes.leftOut(
        'suggestions that nobody accepted',
        image.name,
        suggestionItems(project, image.id, indexOf, minScores).length,
      );
    }
    const parts = cutUp(page);
    if (scope === 'training set' && parts[0] !== page && !isFinished(page.ground))
      notes.add('Cut images down to their finished areas', image.name);
    const kept = parts.filter((part) => {
      const reason = whyLeftOut(part);
      if (reason) notes.leftOut(reason, part.name);
      return !reason;
    });
    if (scope === 'training set') {
      const open = suggestionItems(project, image.id, indexOf, minScores).filter(({ box }) =>
        kept.some(({ window }) => box && rectContains(window, centreOf(box))),
      );
      notes.leftOut('suggestions that nobody accepted, which will train as background', image.name, open.length);
    }
    return kept;
  });
}
