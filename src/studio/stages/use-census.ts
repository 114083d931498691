import { create } from 'zustand';
import { Project } from '../../project/project';
import { followEdits, forEachProject } from '../runs/each-project';
import { type Census, takeCensus } from './census';

/** A census walks every object, so it waits for edits to pause, though not for ever. In milliseconds. */
const PAUSE = 150;
const LONGEST_WAIT = 2000;

export const useCensus = create<Census>(() => takeCensus(new Project()));

forEachProject((project, closed) => {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due: number | undefined;
  const count = () => {
    due = undefined;
    if (!closed.aborted) useCensus.setState(takeCensus(project));
  };
  count();
  followEdits(project, closed, () => {
    due ??= performance.now() + LONGEST_WAIT;
    clearTimeout(timer);
    timer = setTimeout(count, Math.min(PAUSE, due - performance.now()));
  });
});
