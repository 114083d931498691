/** Imports and exports in memory, with files as a map from name to text. */
import { type Box, cornersOf } from '../../geometry/box';
import type { Georeference } from '../../geometry/georeference';
import { distance } from '../../geometry/point';
import { boxOf } from '../../project/objects';
import { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { type ExportOptions, planExport } from '../export/plan';
import { type Answers, applyFindings } from '../import/apply';
import { findLabels } from '../import/find';
import { describeNote } from '../notes';
import type { FormatId } from '../table';

export type Files = Record<string, string | Uint8Array<ArrayBuffer>>;

/** Half-metre pixels in UTM zone 33 north, with the top left corner on the central meridian. */
export const UTM: Georeference = {
  toMap: [0.5, 0, 0, -0.5, 500_000, 5_000_000],
  crs: { definition: '+proj=utm +zone=33 +datum=WGS84 +units=m', epsg: 32633 },
};

let order = 0;

export const image = (name = 'a.jpg', fields: Partial<ImageRecord> = {}): ImageRecord => ({
  kind: 'image',
  id: name,
  order: ++order,
  name,
  width: 1000,
  height: 500,
  bytes: 1,
  finished: [],
  heldOut: false,
  ...fields,
});

export async function importInto(project: Project, files: Files, answers: Partial<Answers> = {}) {
  const findings = await findLabels(
    Object.entries(files).map(([name, content]) => {
      const blob = new Blob([content]);
      return { name, size: blob.size, role: 'found', blob: () => Promise.resolve(blob) };
    }),
    project.images(),
  );
  const edit = applyFindings(project, findings, { finish: 'labelled', uprightAreHints: false, ...answers });
  return {
    project,
    edit,
    faults: findings.faults.map(({ message }) => message),
    notes: findings.notes.map(describeNote),
  };
}

export const imported = (files: Files, images = [image()], answers?: Partial<Answers>) =>
  importInto(new Project(images), files, answers);

export function exported(project: Project, format: FormatId, options: Partial<ExportOptions> = {}) {
  const { files, pictures, report } = planExport(project, {
    format,
    scope: 'labels',
    minScores: new Map(),
    ...options,
  });
  return {
    files: Object.fromEntries(files.map(({ name, text }) => [name, text])),
    pictures: pictures.map(({ name }) => name),
    summary: report.summary,
    notes: report.notes.map(describeNote),
  };
}

/** What another tool would be left with. */
export const withoutSidecar = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => name !== 'pinbox.meta'));

/** An image's objects in order, each with its class's name and its box. */
export const objectsOf = (project: Project, imageId = 'a.jpg') =>
  project
    .objectsOn(imageId)
    .map((object) => ({ ...object, name: project.get('class', object.classId)?.name, shown: boxOf(project, object) }));

/** The furthest that a corner lies from the same corner of the other box. */
export function cornerGap(a: Box, b: Box): number {
  const others = cornersOf(b);
  return Math.max(...cornersOf(a).map((corner, i) => distance(corner, others[i])));
}
