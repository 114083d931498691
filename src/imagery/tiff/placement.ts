import type { GeoTIFFImage } from 'geotiff';
import { type Affine, chain, translation } from '../../geometry/affine';
import type { Georeference } from '../../geometry/georeference';

const PIXEL_IS_POINT = 2;

/** From the tags, since geotiff.js's own origin and resolution lose rotation and the tie point's pixel. */
function rasterToMap({ fileDirectory: tags }: GeoTIFFImage): Affine | undefined {
  const matrix = tags.getValue('ModelTransformation');
  if (matrix) return [matrix[0], matrix[4], matrix[1], matrix[5], matrix[3], matrix[7]];
  const [scale, tie] = [tags.getValue('ModelPixelScale'), tags.getValue('ModelTiepoint')];
  return scale && tie && [scale[0], 0, 0, -scale[1], tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]];
}

export async function georeferenceOf(image: GeoTIFFImage): Promise<Georeference | undefined> {
  const placed = rasterToMap(image);
  if (!placed?.every(Number.isFinite) || placed[0] * placed[3] === placed[1] * placed[2]) return undefined;
  const keys = image.getGeoKeys() ?? {};
  const toMap = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? chain(translation(-0.5, -0.5), placed) : placed;
  const crs = (await import('../../geometry/map-systems')).systemOfKeys(keys);
  return crs ? { toMap, crs } : { toMap };
}
