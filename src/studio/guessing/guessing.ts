/** Gives a first box to every object that lacks one, or whose click has moved. The open image goes first. */
import { proxy } from 'comlink';
import { LRUCache } from 'lru-cache';
import type { Change } from '../../project/edit';
import { wantsMachineBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';
import { followEdits, forEachProject } from '../each-project';
import { byId, isSameQuestion, storeBoxes } from '../runs/machine-boxes';
import { useRun } from '../runs/run';
import { imageFile } from '../storage/storage';
import { RemoteWorker } from '../workers/remote';
import { useWorkspace } from '../workspace';
import { Backlog } from './backlog';
import type { GuessApi } from './guess.worker';
import { oneAtATime } from './one-at-a-time';
import { questionAbout } from './question';
import { startRefining } from './refining';

/** Few enough that a fresh click never waits long behind an import. */
const BATCH = 6;
/** How many drawn boxes, and how many guessed ones, are remembered as examples for other images. */
const MOST_EXAMPLES = 200;

const worker = new RemoteWorker<GuessApi>(
  () => new Worker(new URL('./guess.worker.ts', import.meta.url), { type: 'module' }),
);

class Guesser {
  private readonly backlog = new Backlog();
  private readonly drawn = new LRUCache<string, true>({ max: MOST_EXAMPLES });
  private readonly guessed = new LRUCache<string, true>({ max: MOST_EXAMPLES });
  private readonly refine;
  readonly wake = oneAtATime(() => this.guessNext());

  constructor(
    private readonly project: Project,
    private readonly closed: AbortSignal,
  ) {
    this.refine = startRefining(project, closed);
  }

  notice({ before, after }: Change): void {
    if (after?.kind === 'machine') {
      const object = after.source !== 'guess' && this.project.get('object', after.id);
      if (object) this.backlog.delete(object);
    }
    if (after?.kind !== 'object') return;
    if (after.box) this.drawn.set(after.id, true);
    const moved = before?.kind === 'object' && !isSameQuestion(before, after);
    if (wantsMachineBox(after) && (moved || !this.project.get('machine', after.id))) this.backlog.add(after);
  }

  private objects = (ids: Iterable<string>): ObjectRecord[] =>
    [...ids].flatMap((id) => this.project.get('object', id) ?? []);

  private async guessNext(): Promise<boolean> {
    const { project, backlog } = this;
    const openId = useWorkspace.getState().imageId;
    // A labeller at work needs the processor, and ends by boxing everything anyway.
    if (this.closed.aborted || (useRun.getState()?.job === 'label' && !backlog.has(openId))) return false;
    const batch = backlog.take(openId, BATCH);
    if (!batch) return false;
    const image = project.get('image', batch.imageId);
    const objects = this.objects(batch.ids).filter(
      (object) => wantsMachineBox(object) && (object.click ?? object.upright),
    );
    if (!image || !objects.length) return true;

    const examples = this.objects([...this.drawn.keys(), ...this.guessed.keys()]);
    const questions = objects.map((object) => questionAbout(project, object, examples));
    const replaced = objects.map(({ id }) => project.get('machine', id));
    const guesses = await worker.call((api) => api.guess(image, questions, proxy(imageFile)));
    const boxes = objects
      .map(
        ({ id }, i) =>
          ({ kind: 'machine', id, source: 'guess', box: guesses[i].box, doubt: guesses[i].doubt }) as const,
      )
      .filter(({ id }, i) => project.get('machine', id) === replaced[i]);
    project.apply(storeBoxes(project, boxes, byId(objects)));
    for (const { id } of objects) this.guessed.set(id, true);
    this.refine(objects);
    return true;
  }
}

export function startGuessing(): void {
  forEachProject((project, closed) => {
    const guesser = new Guesser(project, closed);
    for (const after of project.all('object')) guesser.notice({ after });
    followEdits(project, closed, (edit) => {
      for (const change of edit) guesser.notice(change);
      guesser.wake();
    });
    closed.addEventListener('abort', useRun.subscribe(guesser.wake));
    closed.addEventListener('abort', useWorkspace.subscribe(guesser.wake));
    guesser.wake();
  });
}
