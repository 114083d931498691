import type { Affine } from './affine';

/** Where an image lies on a map. */
export interface Georeference {
  /** Pixels to map units, with x (easting or longitude) first. */
  toMap: Affine;
  /** Absent when the file does not say, as with a world file alone. */
  crs?: {
    /** A PROJ string or WKT that proj4 reads. */
    definition: string;
    epsg?: number;
  };
}
