import { ArrowRightLeft, Check, Copy, EyeClosed, Trash2 } from 'lucide-react';
import { type Box, centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { currentMarks } from '../canvas/mark-index';
import { canTurn, type Mark } from '../canvas/marks';
import { centreOn } from '../canvas/view';
import { type Command, isEnabled } from '../commands/command';
import { endReshaping } from '../images/finishing';
import { currentHistory } from '../session';
import { COARSE_TURN } from '../tools/drags';
import { cancelGesture, isIdle } from '../tools/gesture';
import { shifted, turned } from '../tools/handles';
import { select, useWorkspace } from '../workspace';
import {
  acceptSelection,
  deleteSelection,
  duplicateSelection,
  reshape,
  selectedMarks,
  soleMark,
  toggleDifficult,
} from './edits';

const enabled = () => useWorkspace.getState().selection.size > 0;

/** A command that a held key repeats. All that it does until the key is let go is one undo step. */
const held = (label: string, keys: string[], edit: (binding: string) => void): Command => ({
  label,
  keys,
  enabled,
  repeats: true,
  run(binding = keys[0]) {
    currentHistory().begin();
    edit(binding);
  },
  release: () => isIdle() && endReshaping(),
});

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

function nudge(arrow: string, pixels: number): void {
  const { x, y } = ARROWS[arrow];
  reshape(selectedMarks(), (box) => shifted(box, x * pixels, y * pixels));
}

const turn = (shape: (box: Box) => Box) => reshape(selectedMarks().filter(canTurn), shape);

const turnKeys = (label: string, keys: [left: string, right: string], step: number) =>
  held(label, keys, (key) => turn((box) => turned(box, key === keys[0] ? -step : step)));

/** Selects the next or the previous mark, in reading order, and brings it to the middle. */
function visit(step: number): void {
  const marks = currentMarks()
    .shown()
    .sort((a, b) => a.box.cy - b.box.cy || a.box.cx - b.box.cx);
  const id = soleMark()?.record.id;
  const place = marks.findIndex(({ record }) => record.id === id);
  const next = marks.at((place < 0 ? Math.min(step, 0) : place + step) % marks.length);
  if (!next) return;
  select([next.record.id]);
  centreOn(centreOf(next.box));
}

const isSettled = (mark?: Mark) => !!mark && mark.look !== 'machine' && mark.look !== 'suggestion';

export const accept = {
  label: 'Accept',
  icon: Check,
  keys: ['Enter'],
  enabled: () => enabled() && !isSettled(soleMark()),
  run: acceptSelection,
};
export const remove = {
  label: 'Delete or reject',
  icon: Trash2,
  keys: ['Delete', 'Backspace'],
  enabled,
  run: deleteSelection,
};
export const duplicate = { label: 'Duplicate', icon: Copy, keys: ['$mod+d'], enabled, run: duplicateSelection };

export const swapHeading = {
  label: 'Swap the heading',
  icon: ArrowRightLeft,
  keys: ['s'],
  enabled,
  run: () => turn((box) => turned(box, Math.PI)),
};

export const difficult = {
  label: 'Difficult: never scored',
  icon: EyeClosed,
  keys: ['x'],
  enabled,
  active() {
    const record = soleMark()?.record;
    return record?.kind === 'object' && !!record.difficult;
  },
  run: toggleDifficult,
};

const EDITING: Command[] = [
  held('Nudge', Object.keys(ARROWS), (arrow) => nudge(arrow, 1)),
  held(
    'Nudge by 10',
    Object.keys(ARROWS).map((arrow) => `Shift+${arrow}`),
    (binding) => nudge(binding.replace('Shift+', ''), 10),
  ),
  turnKeys('Turn', ['q', 'e'], Math.PI / 180),
  turnKeys('Turn by 15°', ['Shift+q', 'Shift+e'], COARSE_TURN),
  swapHeading,
  {
    label: 'Heading to the next side',
    keys: ['Shift+s'],
    enabled,
    run: () => turn((box) => turned({ ...box, w: box.h, h: box.w }, Math.PI / 2)),
  },
  duplicate,
  difficult,
  accept,
  remove,
  {
    label: 'Previous, next object',
    keys: ['[', ']'],
    repeats: true,
    run: (key) => visit(key === '[' ? -1 : 1),
  },
  {
    label: 'Select all',
    keys: ['$mod+a'],
    run: () =>
      select(
        currentMarks()
          .shown()
          .map(({ record }) => record.id),
      ),
  },
];

export const SELECTION_COMMANDS: Command[] = [
  // A drag works from the shapes that it began with, so no key may change them meanwhile.
  ...EDITING.map((command) => ({ ...command, enabled: () => isIdle() && isEnabled(command) })),
  {
    label: 'Cancel, or select nothing',
    keys: ['Escape'],
    run() {
      if (cancelGesture()) return;
      currentHistory().cancel();
      select([]);
    },
  },
];
