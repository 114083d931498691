/** The coordinate systems whose place on Earth is not to be trusted. This file is small, and loads no proj4. */
import type { Georeference } from './georeference';

/** Whether a list such as "2 5-7" holds the code. */
const isAmong = (list: string, epsg: number): boolean =>
  list.split(/\s+/).some((word) => {
    const [first, last = first] = word.split('-').map(Number);
    return epsg >= first && epsg <= last;
  });

/**
 * GDAL 3.12 reads a withdrawn code as its replacement, and our table as it was first published. These are the codes, of
 * EPSG 12.029, for which the two lie further apart than their datum explains. A file does not say which it means.
 */
const WITHDRAWN = `2155-2156 2171 2192 2194 2244-2245 2577 2694 2889-2890 2934 2990 3073 3076 3314 3349 3356-3357
  3366 3454 3752 3842-3843 3985 4088 4855-4880 5388 5466 5570-5583 6141 6200 6956-6959 6996-6997
  7804 10480 10788 21100 22832 25700 26591-26592 26747 26811 26814-26815 26819-26826 26830-26837
  26841-26846 31268 31278 31900 32018 32036 32662-32663`;

/** Current codes that proj4 puts kilometres from where PROJ does: south-west axes, Laborde, and spherical forms. */
const UNCONVERTIBLE = '2065 4087 5513 8044-8045 8352 8441 9311 29701';

/** Why a system is given no place on Earth. Its own coordinates still hold. */
export function refusalOf(epsg: number | undefined): string | undefined {
  if (!epsg) return undefined;
  if (isAmong(WITHDRAWN, epsg)) return `EPSG:${epsg} is withdrawn, and programs disagree on where it lies`;
  return isAmong(UNCONVERTIBLE, epsg) ? `EPSG:${epsg} is a system that Pinbox cannot convert` : undefined;
}

/** What to tell the user on opening an image whose system is refused. */
export function refusalNotice({ name, georeference }: { name: string; georeference?: Georeference }): string[] {
  const refusal = refusalOf(georeference?.crs?.epsg);
  if (!refusal) return [];
  return [`${name} gets no latitude, longitude or metres: ${refusal}. Assign or reproject to another system in a GIS.`];
}

/**
 * Whether a system lies on an old datum whose shift from WGS 84 is not known for sure.
 * Modern datums, which agree with WGS 84 to a metre or two, all have its equatorial radius.
 */
export const lacksDatumShift = (definition: string): boolean => !/\b6378137\b|\+datum=|TOWGS84\[/.test(definition);

export const UNKNOWN_SHIFT = 'The datum’s shift to WGS 84 is unknown, so positions may be hundreds of metres off';
