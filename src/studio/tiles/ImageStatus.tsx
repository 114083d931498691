import type { ImageRef } from '../../imagery/imagery';
import { Note } from '../ui/Note';
import { Progress } from '../ui/Progress';
import { useImageFailures } from './bitmaps';
import { useOverviews } from './imagery';
import './tiles.css';

/** Lies over the canvas while the image cannot be shown in full, and says why. */
export function ImageStatus({ image }: { image: ImageRef }) {
  const failure = useImageFailures((failures) => failures.get(image.id));
  const share = useOverviews((shares) => shares.get(image.id));
  if (failure) {
    return (
      <div className="floating image-status" role="alert">
        <Note tone="error">{failure}</Note>
      </div>
    );
  }
  if (share === undefined) return null;
  return (
    <div className="floating stack image-status">
      <Progress label="Building overviews" value={share} detail={`${Math.floor(100 * share)}%`} />
      <p className="muted small">This file has none, so it is read through once. Zoom in to start work now.</p>
    </div>
  );
}
