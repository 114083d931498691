import { Check, CheckCheck, ChevronLeft, ChevronRight, Locate, PenLine, X } from 'lucide-react';
import { type Box, centreOf, lengthOf } from '../../geometry/box';
import { squareAround } from '../../geometry/rect';
import { showRect } from '../canvas/view';
import type { Command } from '../commands/command';
import { currentProject } from '../session';
import { select, useWorkspace } from '../workspace';
import type { Entry } from './queue';
import { acceptAll, currentEntry, moveCursor, openOnPage, reclassifyAll, rejectAll, useSheet } from './sheet';

const current = (): Entry[] => [currentEntry() ?? []].flat();

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

function reclassify(entries: Entry[], binding = ''): void {
  const chosen = currentProject()
    .classes()
    .at(Number(binding.at(-1)) - 1);
  if (chosen) reclassifyAll(entries, chosen.id);
}

function move(binding = ''): void {
  const { columns } = useSheet.getState();
  moveCursor({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[binding] ?? 0);
}

/** Leaves the sheet for the canvas, with a box in the middle of its surroundings. */
export function showBox(imageId: string, box: Box): void {
  showRect(imageId, squareAround(centreOf(box), 6 * lengthOf(box)));
  useWorkspace.setState({ stage: 'click' });
}

function showOnImage(): void {
  for (const { id, imageId, box } of current()) {
    showBox(imageId, box);
    select([id]);
  }
}

const turnPage = (by: number) => moveCursor(by * useSheet.getState().pageSize);

export const REVIEW = {
  accept: { label: 'Accept', icon: Check, keys: ['a'], run: () => acceptAll(current()) },
  fix: { label: 'Fix', icon: PenLine, keys: ['f'], run: () => useSheet.setState({ fixing: currentEntry() }) },
  reject: { label: 'Reject', icon: X, keys: ['x', 'Delete'], run: () => rejectAll(current()) },
  acceptPage: { label: 'Accept the page', icon: CheckCheck, keys: ['Shift+a'], run: () => acceptAll(openOnPage()) },
  rejectPage: { label: 'Reject the page', keys: ['Shift+x'], run: () => rejectAll(openOnPage()) },
  reclassify: {
    label: 'Change the class',
    keys: DIGITS.map((digit) => `Digit${digit}`),
    run: (binding) => reclassify(current(), binding),
  },
  reclassifyPage: {
    label: 'Change the class of the page',
    keys: DIGITS.map((digit) => `Shift+Digit${digit}`),
    run: (binding) => reclassify(openOnPage(), binding),
  },
  move: {
    label: 'Move on the sheet',
    keys: ['ArrowRight', 'ArrowLeft', 'ArrowUp', 'ArrowDown'],
    repeats: true,
    run: move,
  },
  previousPage: { label: 'Previous page', icon: ChevronLeft, keys: ['PageUp'], run: () => turnPage(-1) },
  nextPage: { label: 'Next page', icon: ChevronRight, keys: ['PageDown'], run: () => turnPage(1) },
  show: { label: 'Show on the image', icon: Locate, keys: ['o'], run: showOnImage },
} satisfies Record<string, Command>;

export const REVIEW_COMMANDS: Command[] = Object.values(REVIEW);
