import { useMemo } from 'react';
import type { Georeference } from '../../geometry/georeference';
import { measureBox, metresBetween, ownProjection, projectionTo, WGS84 } from '../../geometry/map';
import { lacksDatumShift, refusalOf, UNKNOWN_SHIFT } from '../../geometry/map-faults';
import type { Point } from '../../geometry/point';
import type { ReadoutProps } from './MapReadout';
import { PixelSize, pixelSizeText } from './PixelSize';

/** In CSS pixels. */
const LONGEST_BAR = 90;

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

const lengthText = (metres: number) =>
  metres < 1000 ? `${threeDigits.format(metres)} m` : `${threeDigits.format(metres / 1000)} km`;

/** Six decimals are about 10 cm. */
const degreesText = ({ x, y }: Point) =>
  `${Math.abs(y).toFixed(6)}° ${y < 0 ? 'S' : 'N'}, ${Math.abs(x).toFixed(6)}° ${x < 0 ? 'W' : 'E'}`;

function ScaleBar({ metresPerCssPixel }: { metresPerCssPixel: number }) {
  const longest = LONGEST_BAR * metresPerCssPixel;
  const decade = 10 ** Math.floor(Math.log10(longest));
  const metres = decade * ([5, 2].find((digit) => digit * decade <= longest) ?? 1);
  return (
    <span className="row map-scale" role="img" aria-label={`Scale bar of ${lengthText(metres)}`}>
      <span className="map-scale-bar" style={{ width: metres / metresPerCssPixel }} />
      {lengthText(metres)}
    </span>
  );
}

export default function GroundReadout(props: ReadoutProps & { georeference: Georeference }) {
  const { image, georeference, scale, pointer, box, isArea } = props;
  const earth = useMemo(() => projectionTo(georeference, WGS84), [georeference]);
  const here = pointer ?? { x: image.width / 2, y: image.height / 2 };
  const pixel = earth && metresBetween(earth, here, { x: here.x + 1, y: here.y });
  if (!earth || !pixel) {
    const { x, y } = ownProjection(georeference).fromPixel(here);
    const refusal = refusalOf(georeference.crs?.epsg);
    return (
      <>
        <PixelSize {...props} />
        <span className="truncate" title={refusal}>
          {pointer && `${+x.toPrecision(9)}, ${+y.toPrecision(9)} in `}
          {refusal ? `map units: ${refusal}` : 'unknown map units'}
        </span>
      </>
    );
  }
  const isRough = lacksDatumShift(georeference.crs?.definition ?? '');
  const size = box && measureBox(earth, box);
  return (
    <>
      {size && (
        <span className="map-size" title={`${pixelSizeText(box)}. Headings are from true north.`}>
          {lengthText(size.length)} × {lengthText(size.width)}
          {!isArea && `, heading ${Math.round(size.heading) % 360}°`}
        </span>
      )}
      {pointer && (
        <span className="truncate" title={isRough ? UNKNOWN_SHIFT : undefined}>
          {isRough && 'roughly '}
          {degreesText(earth.fromPixel(pointer))}
        </span>
      )}
      <ScaleBar metresPerCssPixel={pixel / scale} />
    </>
  );
}
