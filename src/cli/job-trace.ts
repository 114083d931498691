/** `--trace`: a run as JSON files, for plotting elsewhere. */
import { join } from 'node:path';
import type { JobEvent, View, Watch } from '../jobs/events';
import type { Project } from '../project/project';
import { nodeHost } from './host';
import { checkOutput, writeOutput } from './output';

/** A view holds three matrices of up to 65,536 numbers, so only this many are kept, evenly spread over the run. */
const VIEWS = 20;
const EVENTS = 'events.jsonl';

const asJson = (value: unknown) =>
  JSON.stringify(value, (_, part: unknown) =>
    part instanceof Float32Array ? Array.from(part, (x) => Number(x.toPrecision(4))) : part,
  );

export class Trace {
  private readonly lines: string[] = [];
  private share = 0;
  private viewDueAt = 0;
  private objectId?: string;

  constructor(
    private readonly folder: string,
    private readonly inputs: readonly string[],
  ) {}

  check(): Promise<void> {
    return checkOutput(join(this.folder, EVENTS), this.inputs);
  }

  watch(project: Project): Watch {
    this.objectId ??= project.all('object').at(0)?.id;
    return this.share >= this.viewDueAt ? { teacher: true, objectId: this.objectId } : {};
  }

  async record(event: JobEvent): Promise<void> {
    if (event.type === 'progress' && event.part === 'train') this.share = event.share;
    if (['backend', 'plan', 'losses', 'scores'].includes(event.type)) this.lines.push(`${asJson(event)}\n`);
    if (event.type === 'view' && this.share >= this.viewDueAt) {
      this.viewDueAt = this.share + 1 / VIEWS;
      await this.writeView(`step-${event.step}`, event.view);
    }
  }

  finish(): Promise<void> {
    return this.write(EVENTS, this.lines.join(''));
  }

  private async writeView(stem: string, view: View): Promise<void> {
    if (view.kind === 'bag') return this.write(`${stem}.json`, asJson(view));
    const { teacherImage, studentImage, ...rest } = view;
    await this.write(`${stem}.json`, asJson(rest));
    await this.write(`${stem}-teacher.png`, await nodeHost.encodeImage(teacherImage, 'image/png'));
    await this.write(`${stem}-student.png`, await nodeHost.encodeImage(studentImage, 'image/png'));
  }

  private write(name: string, content: string | Uint8Array): Promise<void> {
    return writeOutput(join(this.folder, name), content, this.inputs);
  }
}
