import { least } from 'd3-array';
import RBush, { type BBox } from 'rbush';
import { boundsOf, toBoxFrame } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';
import { extentOf, type Rect, squareAround } from '../../geometry/rect';
import { type Edit, subjectOf } from '../../project/edit';
import type { Project } from '../../project/project';
import type { ObjectRecord, SuggestionRecord } from '../../project/records';
import { isOffered } from '../../project/suggestions';
import { currentProject } from '../session';
import { useWorkspace } from '../workspace';
import { clickOf, type Mark, markOf } from './marks';

/** An object or suggestion, with the extent of all that is drawn for it. */
export interface PlacedMark extends Mark, BBox {
  record: ObjectRecord | SuggestionRecord;
}

/** Past this share of the marks, building the tree anew is quicker than changing it. */
const REBUILD_SHARE = 0.2;

function placed({ record, look, box }: Mark): PlacedMark | undefined {
  if (record.kind === 'area') return;
  const mark = { record, look, box, ...extentOf(boundsOf(box)) };
  if (record.kind === 'suggestion') return mark;
  for (const part of [record.click && squareAround(record.click, 0), record.upright]) {
    if (!part) continue;
    mark.minX = Math.min(mark.minX, part.x);
    mark.minY = Math.min(mark.minY, part.y);
    mark.maxX = Math.max(mark.maxX, part.x + part.width);
    mark.maxY = Math.max(mark.maxY, part.y + part.height);
  }
  return mark;
}

const suggestionsAmong = (marks: PlacedMark[]): SuggestionRecord[] =>
  marks.flatMap(({ record }) => (record.kind === 'suggestion' ? [record] : []));

/** The objects and suggestions of one image, by place. An edit costs its own size. */
export class MarkIndex {
  private readonly tree = new RBush<PlacedMark>();
  private readonly byId = new Map<string, PlacedMark>();
  /** Told of the marks that an edit took away and of those it brought. */
  onChange?: (marks: readonly PlacedMark[]) => void;
  readonly close: () => void;

  constructor(
    readonly project: Project,
    readonly imageId: string,
  ) {
    this.refresh(
      [...project.onImage('object', imageId), ...project.onImage('suggestion', imageId)].map(({ id }) => id),
    );
    this.close = project.subscribe((edit: Edit) => this.refresh(new Set(edit.map((change) => subjectOf(change).id))));
  }

  get(id: string): PlacedMark | undefined {
    return this.byId.get(id);
  }

  /** The marks on show that reach into `rect`, or all of them. */
  shown(rect?: Rect): PlacedMark[] {
    const { hiddenClasses, minScores } = useWorkspace.getState();
    return (rect ? this.tree.search(extentOf(rect)) : this.tree.all()).filter(
      ({ record }) => !hiddenClasses.has(record.classId) && (record.kind === 'object' || isOffered(record, minScores)),
    );
  }

  /** The objects that reach into `rect`, hidden or not. */
  objectsIn(rect: Rect): ObjectRecord[] {
    return this.tree.search(extentOf(rect)).flatMap(({ record }) => (record.kind === 'object' ? [record] : []));
  }

  /** The suggestions that reach into `rect`, on show or not. */
  suggestionsIn(rect: Rect): SuggestionRecord[] {
    return suggestionsAmong(this.tree.search(extentOf(rect)));
  }

  /** The suggestions that reach into an object's extent, on show or not. */
  suggestionsAt(objectId: string): SuggestionRecord[] {
    const extent = this.byId.get(objectId);
    return extent ? suggestionsAmong(this.tree.search(extent)) : [];
  }

  /** The `count` objects nearest a point, and some more, found without looking at the rest. */
  objectsNear(point: Point, count: number): ObjectRecord[] {
    if (this.project.countOnImage('object', this.imageId) <= count) return this.project.onImage('object', this.imageId);
    let side = 32;
    while (side < Infinity && this.objectsIn(squareAround(point, side)).length < count) side *= 2;
    // An object just past the square's side is nearer than one in its corner.
    return this.objectsIn(squareAround(point, Math.SQRT2 * side));
  }

  /** The object whose click is nearest a point, and within `reach` of it. */
  clickAt(point: Point, reach: number): PlacedMark | undefined {
    const gap = (mark: Mark) => distance(clickOf(mark) ?? { x: Infinity, y: 0 }, point);
    return least(
      this.shown(squareAround(point, 2 * reach)).filter((mark) => gap(mark) <= reach),
      gap,
    );
  }

  /** What a press at a point means: a click there, else the smallest box that it is in, else one it is near. */
  at(point: Point, reach: number): PlacedMark | undefined {
    const smallestWithin = (margin: number) => {
      const hits = this.shown(squareAround(point, 2 * margin)).filter(({ box }) => {
        const { x, y } = toBoxFrame(box, point);
        return Math.abs(x) <= box.w / 2 + margin && Math.abs(y) <= box.h / 2 + margin;
      });
      return least(hits, ({ box }) => box.w * box.h);
    };
    return this.clickAt(point, reach) ?? smallestWithin(0) ?? smallestWithin(reach);
  }

  private refresh(ids: Iterable<string>): void {
    const gone: PlacedMark[] = [];
    const come: PlacedMark[] = [];
    for (const id of ids) {
      const old = this.byId.get(id);
      if (old) gone.push(old);
      const found = markOf(this.project, id);
      const mark = found?.record.imageId === this.imageId && placed(found);
      if (mark) come.push(mark);
      if (mark) this.byId.set(id, mark);
      else this.byId.delete(id);
    }
    if (gone.length > REBUILD_SHARE * this.byId.size) {
      this.tree.clear().load([...this.byId.values()]);
    } else {
      for (const mark of gone) this.tree.remove(mark);
      this.tree.load(come);
    }
    if (gone.length || come.length) this.onChange?.([...gone, ...come]);
  }
}

/** Returns a source of indexes that keeps the last one, and keeps it up to date. */
function lastIndexKeeper(): (project: Project, imageId: string) => MarkIndex {
  let last: MarkIndex | undefined;
  return (project, imageId) => {
    if (last?.project !== project || last.imageId !== imageId) {
      last?.close();
      last = new MarkIndex(project, imageId);
    }
    return last;
  };
}

const openIndex = lastIndexKeeper();

/** The index of the open image. */
export const currentMarks = (): MarkIndex => openIndex(currentProject(), useWorkspace.getState().imageId ?? '');

/** For work that goes through the images one after another. It shares the open image's index, and keeps one other. */
export function indexKeeper(): (project: Project, imageId: string) => MarkIndex {
  const other = lastIndexKeeper();
  return (project, imageId) => (imageId === useWorkspace.getState().imageId ? openIndex : other)(project, imageId);
}
