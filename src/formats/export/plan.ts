/** From a project to the files of an export, and a report on them. Pictures are only listed, for the job to make. */

import { projectionTo, WGS84 } from '../../geometry/map';
import { lacksDatumShift, refusalOf, UNKNOWN_SHIFT } from '../../geometry/map-faults';
import { InputError } from '../../host/input-error';
import type { Project } from '../../project/project';
import type { TextFile, Writer } from '../format';
import { headlineOf, type Note, Notes } from '../notes';
import { extensionOf } from '../paths';
import { SIDECAR_NAME, writeSidecar } from '../sidecar';
import { type FormatId, WRITERS } from '../table';
import { stemsOf, withoutSpaces } from './names';
import { boxedItems, isTile, type Page } from './page';
import { choosePages, type Selection } from './pages';
import { withSplits } from './splits';
import { summaryOf } from './summary';

export interface ExportOptions extends Selection {
  format: FormatId;
  /** Map coordinates in each raster's own system, not in WGS 84. */
  ownCrs?: boolean;
}

export interface ExportReport {
  /** One sentence on what was written. */
  summary: string;
  /** What was left out or changed, and why. */
  notes: Note[];
}

export interface ExportPlan {
  files: TextFile[];
  /** With `copy`, the user's file serves as it is. Otherwise the page's window is to be written as a PNG. */
  pictures: { name: string; page: Page; copy: boolean }[];
  report: ExportReport;
}

/** What any trainer reads, and sees as Pinbox does. A TIFF may have more bands or bits, and needs its stretch. */
const PLAIN_PICTURES = ['jpg', 'jpeg', 'png', 'bmp', 'webp'];

function onMap(pages: Page[], ownCrs: boolean, notes: Notes): Page[] {
  return pages.filter(({ georeference, name }) => {
    const placed = ownCrs ? georeference : projectionTo(georeference, WGS84);
    const refusal = refusalOf(georeference?.crs?.epsg);
    const cause = refusal ? `cannot be used (${refusal})` : 'is unknown';
    if (!placed)
      notes.leftOut(
        georeference
          ? `images whose coordinate system ${cause}; export in the raster’s own`
          : 'images with no georeference',
        name,
      );
    return placed;
  });
}

function noteRoughDatums(pages: Page[], notes: Notes): void {
  for (const { georeference, name } of pages) {
    if (georeference?.crs && lacksDatumShift(georeference.crs.definition) && projectionTo(georeference, WGS84))
      notes.add(`${UNKNOWN_SHIFT}; export GeoJSON in the raster’s own system`, name);
  }
}

function fitted(page: Page, { fit }: Writer, notes: Notes): Page {
  if (!fit) return page;
  const items = page.items.flatMap((item) => {
    const box = item.box && fit(item.box, page.window);
    if (box === item.box) return [item];
    if (box)
      notes.add('Trimmed boxes that lie mostly outside their image, which the trainer would otherwise drop', page.name);
    else notes.leftOut('boxes that lie outside their image', page.name);
    return box ? [{ ...item, box, untrimmed: item.box }] : [];
  });
  return { ...page, items };
}

/** An image whose every object would be lost gets no file: an empty one would say that nothing is there. */
function writable(pages: Page[], { holdsClicks }: Writer, mayBeEmpty: (page: Page) => boolean, notes: Notes): Page[] {
  return pages.filter((page) => {
    const { name, items } = page;
    const lost = holdsClicks ? 0 : items.length - boxedItems(page).length;
    notes.leftOut(
      `clicks that have no box yet; ${SIDECAR_NAME} keeps them, but other tools will not see these objects`,
      name,
      lost,
    );
    notes.add(
      'Wrote upright hints as they are, since no labeller has turned them yet',
      name,
      items.filter(({ upright }) => upright).length,
    );
    return items.length ? lost < items.length : mayBeEmpty(page);
  });
}

function picturesOf(pages: Page[], { pictureFolder }: Writer): ExportPlan['pictures'] {
  return pages
    .filter((page) => pictureFolder ?? isTile(page))
    .map((page) => {
      const copy = !isTile(page) && PLAIN_PICTURES.includes(extensionOf(page.name));
      return {
        name: `${pictureFolder?.(page) ?? 'images'}/${page.stem}.${copy ? extensionOf(page.name) : 'png'}`,
        page,
        copy,
      };
    });
}

export function planExport(project: Project, options: ExportOptions): ExportPlan {
  const writer: Writer = WRITERS[options.format];
  // A trainer takes whatever is not boxed for background, so its format gets finished ground alone.
  const scope = writer.pictureFolder && options.scope === 'labels' ? 'training set' : options.scope;
  const ownCrs = !!options.ownCrs;
  const notes = new Notes();

  let pages = choosePages(project, writer, { ...options, scope }, notes);
  if (writer.needsMap) pages = onMap(pages, ownCrs, notes);
  if (writer.needsMap ? !ownCrs : writer.givesDegrees) noteRoughDatums(pages, notes);
  if (!pages.length)
    throw new InputError(
      ['There is nothing to export.', ...notes.list().map((note) => `${headlineOf(note)}.`)].join(' '),
    );
  if (scope === 'training set') pages = withSplits(pages, notes);
  const stems = stemsOf(pages.map(({ name }) => name));
  pages = pages.map((page, i) => fitted({ ...page, stem: stems[i] }, writer, notes));

  const realNames = project.classes().map(({ name }) => name);
  const classNames = writer.splitsOnSpaces ? withoutSpaces(realNames) : realNames;
  const classes = realNames.map((name, i) => ({ name, writtenAs: classNames[i] }));
  for (const { name, writtenAs } of classes)
    if (name !== writtenAs) notes.add('Renamed classes to suit the format', `"${name}" as ${writtenAs}`);

  const mayBeEmpty = ({ ground }: Page) => scope === 'detections' || ground.finished.length === classes.length;
  const written = writable(pages, writer, mayBeEmpty, notes);
  const files = [
    ...writer.write({ classNames, pages: written, ownCrs }),
    writeSidecar(pages, { format: writer.readAs ?? writer.title, classes, formatHoldsClicks: !!writer.holdsClicks }),
  ];
  return {
    files,
    pictures: picturesOf(written, writer),
    report: { summary: summaryOf(written, writer, scope), notes: notes.list() },
  };
}
