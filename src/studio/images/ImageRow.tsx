import { Circle, CircleCheck, CircleDashed, Lock } from 'lucide-react';
import { memo, useEffect, useState } from 'react';
import { imageState } from '../../project/ground';
import type { ImageRecord } from '../../project/records';
import { useProjectValue } from '../session';
import { Thumbnail } from '../tiles/Thumbnail';
import { counted, formatCount } from '../ui/words';
import { openImage } from '../workspace';

export const ROW_HEIGHT = 52;

export const STATES = {
  unlabelled: { label: 'Unlabelled', Icon: CircleDashed, tone: 'plain' },
  started: { label: 'Started', Icon: Circle, tone: 'info' },
  finished: { label: 'Finished', Icon: CircleCheck, tone: 'good' },
  'held out': { label: 'Held out', Icon: Lock, tone: 'warn' },
};

export const rowId = (imageId: string): string => `image-${imageId}`;

interface RowProps {
  image: ImageRecord;
  index: number;
  total: number;
  isOpen: boolean;
}

/** A screenful of new thumbnails is too much for one frame, so neighbouring rows take turns, a frame apart. */
const TURNS = 12;
const TURN_MS = 17;

function LateThumbnail({ image, index }: Pick<RowProps, 'image' | 'index'>) {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), TURN_MS * (2 + (index % TURNS)));
    return () => clearTimeout(timer);
  }, [index]);
  return due && <Thumbnail image={image} />;
}

export const ImageRow = memo(function ImageRow({ image, index, total, isOpen }: RowProps) {
  const { label, Icon, tone } = STATES[useProjectValue((project) => imageState(project, image))];
  const objects = useProjectValue((project) => project.countOnImage('object', image.id));
  return (
    <div
      id={rowId(image.id)}
      className="row image-row"
      role="option"
      aria-label={`${image.name}, ${label.toLowerCase()}, ${counted(objects, 'object')}`}
      aria-selected={isOpen}
      aria-posinset={index + 1}
      aria-setsize={total}
      title={image.name}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      onClick={() => openImage(image.id)}
    >
      <div className="image-row-picture">
        <LateThumbnail key={image.id} image={image} index={index} />
      </div>
      <div className="grow">
        <div className="truncate">{image.name.slice(image.name.lastIndexOf('/') + 1)}</div>
        <div className={`row small image-row-state tone-${tone}`}>
          <Icon aria-hidden />
          <span className="grow">{label}</span>
          {objects > 0 && <span className="muted numeric">{formatCount(objects)}</span>}
        </div>
      </div>
    </div>
  );
});
