import { Button } from 'react-aria-components';
import type { Box } from '../../geometry/box';
import { showBox } from '../review/commands';
import { Crop, frameAround } from '../review/Crop';
import { TILE } from '../review/Tile';
import { outline } from '../watch/paint';

interface Mistake {
  imageId: string;
  className: string;
  box: Box;
  score?: number;
}

const MOST_SHOWN = 12;

export function Mistakes({ title, mistakes }: { title: string; mistakes: readonly Mistake[] }) {
  return (
    <section className="stack">
      <h2>{title}</h2>
      {!mistakes.length && <p className="muted">None.</p>}
      <div className="mistakes">
        {mistakes.slice(0, MOST_SHOWN).map(({ imageId, className, box, score }, i) => (
          <Button key={i} className="proposal" onPress={() => showBox(imageId, box)}>
            <Crop
              label="Show on the image"
              imageId={imageId}
              frame={frameAround(box, TILE, 0.55)}
              resolution={TILE.width}
              draw={(context, pixel) => outline(context, box, '#ffffff', 1.5 * pixel, score !== undefined)}
            />
            <span className="small muted truncate">
              {className} {score?.toFixed(2)}
            </span>
          </Button>
        ))}
      </div>
    </section>
  );
}
