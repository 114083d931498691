import { create } from 'zustand';
import { Project } from '../../project/project';
import { followEdits, forEachProject } from '../each-project';
import { type Census, Tally } from './census';

/** Panels do their slower counts at each new census, so it waits for edits to pause, though not for ever. In milliseconds. */
const PAUSE = 150;
const LONGEST_WAIT = 2000;

export const useCensus = create<Census>(() => new Tally(new Project()).census());

forEachProject((project, closed) => {
  const tally = new Tally(project);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due: number | undefined;
  const count = () => {
    due = undefined;
    if (!closed.aborted) useCensus.setState(tally.census());
  };
  count();
  followEdits(project, closed, (edit) => {
    tally.follow(edit);
    due ??= performance.now() + LONGEST_WAIT;
    clearTimeout(timer);
    timer = setTimeout(count, Math.min(PAUSE, due - performance.now()));
  });
});
