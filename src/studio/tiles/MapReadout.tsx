import { lazy, Suspense } from 'react';
import type { Box } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import type { ImageRecord } from '../../project/records';
import { PixelSize } from './PixelSize';
import './tiles.css';

const GroundReadout = lazy(() => import('./GroundReadout'));
const BandPicker = lazy(() => import('./BandPicker'));

export interface ReadoutProps {
  image: ImageRecord;
  /** CSS pixels per image pixel. */
  scale: number;
  /** In image pixels. */
  pointer?: Point;
  /** The selected box. */
  box?: Box;
  /** Whether that box is an area's, which has no heading. */
  isArea?: boolean;
}

/** The selection's size and the pointer's place, on the map where the image has one, and the choice of bands. */
export function MapReadout(props: ReadoutProps) {
  const { image, pointer } = props;
  return (
    <div className="row small numeric map-readout">
      {!image.georeference && <PixelSize {...props} />}
      {pointer && !image.georeference && (
        <span>
          {Math.floor(pointer.x)}, {Math.floor(pointer.y)} px
        </span>
      )}
      <Suspense>
        {image.georeference && <GroundReadout {...props} georeference={image.georeference} />}
        {/\.tiff?$/i.test(image.name) && <BandPicker key={image.id} image={image} />}
      </Suspense>
    </div>
  );
}
