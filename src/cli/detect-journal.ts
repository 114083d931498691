/** Keeps what a search has found in its output folder, a line for each section, so that the next run can go on. */
import { createHash } from 'node:crypto';
import { appendFile, mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { version } from '../../package.json';
import type { Detection, JobEvent } from '../jobs/events';
import type { DetectOptions } from '../jobs/options';
import { boxSchema } from '../project/records';
import type { OpenedImages } from './images';
import type { JobFlags } from './job-options';
import { checkOutput, unwritable } from './output';

/** Hidden, so that it is never taken for labels. */
const JOURNAL_NAME = '.pinbox-detect.jsonl';

const lineSchema = z.object({
  /** A hash of all that the findings depend on. */
  key: z.string(),
  section: z.int(),
  detections: z.array(z.object({ className: z.string(), box: boxSchema, score: z.number() })),
});

type Line = z.infer<typeof lineSchema>;

/** Whatever decides a search's findings, besides its images. */
export type Search = Omit<DetectOptions, 'parts'> & Pick<JobFlags, 'backend' | 'kernels'>;

/** Undefined for a line that was torn or damaged. Its section is simply searched again. */
function parseLine(text: string): Line | undefined {
  try {
    return lineSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** By image id. Each image has its own, so that mending or removing one keeps the work on the others. */
async function keysOf({ project, sourceOf }: OpenedImages, { model, ...options }: Search) {
  const search = createHash('sha256').update(model).update(JSON.stringify({ version, options }));
  const keys = new Map<string, string>();
  for (const image of project.images()) {
    const { id, bands, georeference } = image;
    const { size, stamp } = await sourceOf(image);
    keys.set(id, search.copy().update(JSON.stringify({ id, bands, georeference, size, stamp })).digest('base64url'));
  }
  return keys;
}

export class Journal {
  /** By key: the detections of each section, from the first with no gap. */
  private readonly sections = new Map<string, Detection[][]>();

  private constructor(
    private readonly path: string,
    private readonly keys: ReadonlyMap<string, string>,
  ) {
    for (const key of keys.values()) this.sections.set(key, []);
  }

  /** Takes up what earlier runs of the same search left in `folder`. */
  static async open(folder: string, opened: OpenedImages, search: Search): Promise<Journal> {
    const journal = new Journal(join(folder, JOURNAL_NAME), await keysOf(opened, search));
    await checkOutput(journal.path, opened.paths);
    const file = await open(journal.path).catch(() => undefined);
    for await (const text of file?.readLines() ?? []) journal.take(parseLine(text));
    return journal;
  }

  /** What is left to search. */
  parts(): DetectOptions['parts'] {
    return [...this.keys].map(([imageId, key]) => ({ imageId, skipSections: this.sections.get(key)?.length }));
  }

  /** By id, for each image that was reached. */
  found(): Map<string, Detection[]> {
    const reached = [...this.keys].flatMap(([imageId, key]) => {
      const sections = this.sections.get(key);
      return sections?.length ? [[imageId, sections.flat()] as const] : [];
    });
    return new Map(reached);
  }

  async add({ imageId, section, detections }: Extract<JobEvent, { type: 'detections' }>): Promise<void> {
    const line = { key: this.keys.get(imageId) as string, section, detections };
    this.take(line);
    try {
      await mkdir(dirname(this.path), { recursive: true });
      // The break comes first, so that a line never runs on from a torn one.
      await appendFile(this.path, `\n${JSON.stringify(line)}`);
    } catch (error) {
      throw unwritable(this.path, error);
    }
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }

  private take(line: Line | undefined): void {
    const sections = line && this.sections.get(line.key);
    if (sections && sections.length === line.section) sections.push(line.detections);
  }
}
