import { CLASS_COLOURS } from '../../project/classes';
import { updated } from '../../project/edit';
import type { ClassRecord } from '../../project/records';
import { commit } from '../session';
import { Button } from '../ui/Button';
import { Swatch } from '../ui/Note';
import { Popover } from '../ui/Popover';

export function ColourPicker({ record }: { record: ClassRecord }) {
  const label = `Colour of ${record.name}`;
  const trigger = (
    <Button variant="quiet" className="button-icon" aria-label={label}>
      <Swatch colour={record.colour} />
    </Button>
  );
  return (
    <Popover label={label} placement="left" trigger={trigger}>
      <div className="class-colours">
        {CLASS_COLOURS.map((colour) => (
          <Button
            key={colour}
            variant="quiet"
            aria-label={colour}
            aria-pressed={colour === record.colour}
            onPress={() => commit([updated(record, { colour })])}
          >
            <Swatch colour={colour} />
          </Button>
        ))}
      </div>
    </Popover>
  );
}
