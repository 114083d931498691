import { type Change, type Edit, subjectOf } from './edit';
import type { ClassRecord, ImageRecord, ProjectRecord, RecordKind, RecordOf } from './records';

type PlacedKind = 'area' | 'object' | 'suggestion';
type Table = Map<string, ProjectRecord>;

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;

/** The records of one project, indexed by kind and by image. An edit costs its own size, not the project's. */
export class Project {
  private readonly tables = new Map<RecordKind, Table>();
  private readonly placed = new Map<string, Table>();
  private readonly revisions = new Map<RecordKind, number>();
  private readonly classCounts = new Map<string, number>();
  private readonly listeners = new Set<(edit: Edit) => void>();
  private lastOrder = 0;

  constructor(records: Iterable<ProjectRecord> = []) {
    for (const record of records) this.write({ after: record });
  }

  get<K extends RecordKind>(kind: K, id: string): RecordOf<K> | undefined {
    return this.tables.get(kind)?.get(id) as RecordOf<K> | undefined;
  }

  count(kind: RecordKind): number {
    return this.tables.get(kind)?.size ?? 0;
  }

  /** In no promised order. */
  all<K extends RecordKind>(kind: K): RecordOf<K>[] {
    return [...(this.tables.get(kind)?.values() ?? [])] as RecordOf<K>[];
  }

  /** In no promised order. */
  onImage<K extends PlacedKind>(kind: K, imageId: string): RecordOf<K>[] {
    return [...(this.placed.get(`${kind}/${imageId}`)?.values() ?? [])] as RecordOf<K>[];
  }

  countOnImage(kind: PlacedKind, imageId: string): number {
    return this.placed.get(`${kind}/${imageId}`)?.size ?? 0;
  }

  /** The number of objects of a class. */
  countOfClass(classId: string): number {
    return this.classCounts.get(classId) ?? 0;
  }

  classes(): ClassRecord[] {
    return this.all('class').sort(byOrder);
  }

  images(): ImageRecord[] {
    return this.all('image').sort(byOrder);
  }

  objectsOn(imageId: string): RecordOf<'object'>[] {
    return this.onImage('object', imageId).sort(byOrder);
  }

  /** Every record, without what a machine wrote about an object, image or class that is gone. That waits for an undo. */
  records(): ProjectRecord[] {
    return [...this.tables.values()]
      .flatMap((table) => [...table.values()])
      .filter((record) => record.kind !== 'machine' || this.get('object', record.id))
      .filter(
        (record) =>
          record.kind !== 'suggestion' || (this.get('image', record.imageId) && this.get('class', record.classId)),
      );
  }

  /** An `order` that puts a new record after all others. */
  nextOrder(): number {
    return ++this.lastOrder;
  }

  /** Rises with every change to a record of this kind. */
  revision(kind: RecordKind): number {
    return this.revisions.get(kind) ?? 0;
  }

  /** Applies an edit, and returns it as it took effect: each `before` is the record that was really there. */
  apply(edit: Edit): Edit {
    const applied = edit.map((change) => this.write(change)).filter(({ before, after }) => before !== after);
    if (applied.length) for (const listener of this.listeners) listener(applied);
    return applied;
  }

  subscribe(listener: (edit: Edit) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private write(change: Change): Change {
    const { kind, id } = subjectOf(change);
    const { after } = change;
    const table = tableIn(this.tables, kind);
    const before = table.get(id);
    if (before && 'imageId' in before) tableIn(this.placed, `${kind}/${before.imageId}`).delete(id);
    if (after && 'imageId' in after) tableIn(this.placed, `${kind}/${after.imageId}`).set(id, after);
    if (before?.kind === 'object') this.classCounts.set(before.classId, this.countOfClass(before.classId) - 1);
    if (after?.kind === 'object') this.classCounts.set(after.classId, this.countOfClass(after.classId) + 1);
    if (after && 'order' in after) this.lastOrder = Math.max(this.lastOrder, after.order);
    if (after) table.set(id, after);
    else table.delete(id);
    this.revisions.set(kind, this.revision(kind) + 1);
    return { before, after };
  }
}

function tableIn<K>(tables: Map<K, Table>, key: K): Table {
  let table = tables.get(key);
  if (!table) tables.set(key, (table = new Map<string, ProjectRecord>()));
  return table;
}
