import { useEffect, useRef } from 'react';
import { CommandButton, CommandIcon } from '../commands/CommandButton';
import { useCommands } from '../commands/registry';
import { useRun } from '../runs/run';
import { useProject } from '../session';
import { useCensus } from '../stages/use-census';
import { formatCount } from '../ui/words';
import { useSize } from '../watch/use-size';
import { useWorkspace } from '../workspace';
import { REVIEW, REVIEW_COMMANDS } from './commands';
import { FixDialog } from './FixDialog';
import './review.css';
import { dealSheet, pageStart, useSheet } from './sheet';
import { TILE, Tile } from './Tile';
import { standingOf } from './verdicts';

/** In CSS pixels, as in review.css. */
const GAP = 8;
const CAPTION = 22;

const EMPTY = {
  boxes: 'No machine box is waiting for you.',
  suggestions: 'No suggestion is waiting. Run the detector, or lower the score.',
  disputes: 'The detector disputes no label on the images that it has searched.',
};

/** Deals the sheet again when the user asks for something else, or a machine has delivered. */
function useDealing(): void {
  const pile = useSheet((sheet) => sheet.pile);
  const classId = useSheet((sheet) => sheet.classId);
  const minScores = useWorkspace((workspace) => workspace.minScores);
  const delivering = useRun((run) => run?.job === 'label' || run?.job === 'detect');
  const guessing = useCensus((census) => census.boxless > 0);
  useEffect(dealSheet, [pile, classId, minScores, delivering, guessing]);
}

export function ContactSheet() {
  const sheet = useSheet();
  const { entries, cursor, columns, pageSize, fixing, pile } = sheet;
  const [project] = useProject('class', 'object', 'machine', 'suggestion');
  const grid = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(grid);
  useDealing();
  useCommands('Review', REVIEW_COMMANDS);

  useEffect(() => {
    const columns = Math.max(1, Math.floor((width + GAP) / (TILE.width + GAP)));
    const rowHeight = (((width + GAP) / columns - GAP) * TILE.height) / TILE.width + CAPTION;
    useSheet.setState({ columns, pageSize: columns * Math.max(1, Math.floor((height + GAP) / (rowHeight + GAP))) });
  }, [width, height]);
  useEffect(() => grid.current?.focus(), []);

  const start = pageStart(sheet);
  const page = entries.slice(start, start + pageSize);
  return (
    <div className="sheet">
      <div className="row sheet-bar">
        <CommandButton command={REVIEW.accept} />
        <CommandButton command={REVIEW.fix} />
        <CommandButton command={REVIEW.reject} />
        <CommandButton command={REVIEW.acceptPage} variant="quiet" />
        <CommandButton command={REVIEW.rejectPage} variant="quiet" />
        <CommandIcon command={REVIEW.show} />
        <span className="grow" />
        <span className="muted numeric">
          {page.length > 0 &&
            `${formatCount(start + 1)}–${formatCount(start + page.length)} of ${formatCount(entries.length)}`}
        </span>
        <CommandIcon command={REVIEW.previousPage} />
        <CommandIcon command={REVIEW.nextPage} />
      </div>
      <div
        ref={grid}
        className="sheet-grid"
        style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
        {...(page.length > 0 && {
          role: 'listbox',
          'aria-label': 'Contact sheet',
          'aria-activedescendant': `tile-${cursor}`,
        })}
        tabIndex={0}
      >
        {page.map((entry, i) => {
          const { classId, ...standing } = standingOf(project, entry);
          const shown = { index: start + i, isCurrent: start + i === cursor, ofClass: project.get('class', classId) };
          return <Tile key={entry.id} entry={entry} box={standing.box} verdict={standing.verdict} {...shown} />;
        })}
        {!page.length && <p className="muted sheet-empty">{EMPTY[pile]}</p>}
      </div>
      {fixing && <FixDialog entry={fixing} />}
    </div>
  );
}
