import { memo } from 'react';
import type { Box } from '../../geometry/box';
import type { ClassRecord } from '../../project/records';
import { Badge, Swatch } from '../ui/Note';
import type { Draw } from '../watch/Drawing';
import { dim, outline } from '../watch/paint';
import { Crop, frameAround } from './Crop';
import type { Entry } from './queue';
import { useSheet } from './sheet';
import type { Verdict } from './verdicts';

/** The least size of a tile's picture, in CSS pixels. */
export const TILE = { width: 144, height: 100 };

interface TileProps {
  entry: Entry;
  index: number;
  isCurrent: boolean;
  box: Box;
  ofClass: ClassRecord | undefined;
  verdict: Verdict | undefined;
}

export const Tile = memo(function Tile({ entry, index, isCurrent, box, ofClass, verdict }: TileProps) {
  const { name = '', colour = '#ffffff' } = ofClass ?? {};
  const draw: Draw = (context, pixel) => {
    outline(context, box, colour, 1.5 * pixel, !!entry.suggestion && !verdict);
    if (entry.dispute && !verdict) outline(context, entry.dispute.finding.box, '#ffffff', 1.5 * pixel, true);
    if (verdict) dim(context, 0.55);
  };
  return (
    <div
      id={`tile-${index}`}
      role="option"
      aria-selected={isCurrent}
      className="tile"
      onPointerDown={() => useSheet.setState({ cursor: index })}
      onDoubleClick={() => useSheet.setState({ fixing: entry })}
    >
      <Crop
        label="Crop"
        imageId={entry.imageId}
        frame={frameAround(entry.box, TILE, 0.62)}
        resolution={TILE.width}
        draw={draw}
      />
      <div className="row small tile-caption">
        <Swatch colour={colour} />
        <span className="grow truncate">{name}</span>
        <span className="muted numeric truncate">{entry.caption}</span>
      </div>
      {verdict && <Badge tone={verdict === 'rejected' ? 'error' : 'good'}>{verdict}</Badge>}
    </div>
  );
});
