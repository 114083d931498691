import { type Change, type Edit, reversed, squashed, subjectOf, updated } from './edit';
import type { Project } from './project';

/** A machine box that an edit adds may outlive its undo. One that the edit replaces must come back. */
const isUndoable = (change: Change) => subjectOf(change).kind !== 'machine' || Boolean(change.before);

/** Undo and redo for the user's edits. What a machine writes goes straight to `Project.apply`, and is never undone. */
export class History {
  private readonly past: Edit[] = [];
  private readonly future: Edit[] = [];
  private readonly listeners = new Set<() => void>();
  private gesture?: Edit;

  constructor(private readonly project: Project) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** What the open gesture has changed so far. */
  get pending(): Edit {
    return this.gesture ?? [];
  }

  /** Tells of every change to `canUndo` and `canRedo`. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Applies an edit as one undo step, or as part of the open gesture. */
  commit(edit: Edit): void {
    const own = !this.gesture;
    this.begin();
    const applied = this.project.apply(edit).filter(isUndoable);
    this.gesture = squashed([...this.pending, ...applied]);
    if (own) this.end();
  }

  /** Makes all that is committed until `end` one step. */
  begin(): void {
    this.gesture ??= [];
  }

  end(): void {
    if (this.gesture?.length) {
      this.past.push(this.gesture);
      this.future.length = 0;
      for (const listener of this.listeners) listener();
    }
    this.gesture = undefined;
  }

  /** Rolls the open gesture back, and leaves nothing of it to redo. */
  cancel(): void {
    const edit = this.pending;
    this.gesture = undefined;
    this.project.apply(reversed(edit));
  }

  /** Returns what changed, so that the view can go there. */
  undo(): Edit {
    return this.move(this.past, this.future);
  }

  redo(): Edit {
    return this.move(this.future, this.past);
  }

  private move(from: Edit[], to: Edit[]): Edit {
    this.end();
    const step = from.pop();
    if (!step) return [];
    const edit = reversed(step);
    to.push(edit);
    return this.project.apply(edit.map((change) => this.rebased(change)));
  }

  /** Changes only the fields that the step changed, so that what has been written to the record since then stays. */
  private rebased(change: Change): Change {
    const { before, after } = change;
    const now = before && this.project.get(before.kind, before.id);
    if (!before || !after || !now || now === before) return change;
    const [was, wanted]: Record<string, unknown>[] = [before, after];
    const changed = Object.keys({ ...was, ...wanted }).filter((field) => was[field] !== wanted[field]);
    return updated(now, Object.fromEntries(changed.map((field) => [field, wanted[field]])));
  }
}
