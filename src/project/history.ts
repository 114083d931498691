import { type Edit, reversed, squashed, subjectOf } from './edit';
import type { Project } from './project';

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

  /** Tells of every change to `canUndo` and `canRedo`. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Applies an edit as one undo step, or as part of the open gesture. */
  commit(edit: Edit): void {
    const own = !this.gesture;
    this.begin();
    const applied = this.project.apply(edit).filter((change) => subjectOf(change).kind !== 'machine');
    this.gesture = squashed([...(this.gesture ?? []), ...applied]);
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
    const edit = this.gesture ?? [];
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
    return this.project.apply(edit);
  }
}
