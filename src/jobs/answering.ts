/** A labeller's boxes as events: those of the watched image as it learns, and all of them at the end. */
import { ANSWER_SLOTS } from '../learning/labelling/chips';
import { fitToHull } from '../learning/labelling/hull';
import type { Labeller } from '../learning/labelling/labeller';
import type { Subject } from '../learning/labelling/subjects';
import { letMessagesIn, type Reached } from '../learning/loop';
import type { MachineRecord } from '../project/records';
import type { JobContext } from './context';
import type { Job } from './events';
import { pace } from './training';

/** The watched image's boxes may take this share of the training time, and are renewed this many at a time. */
const LIVE_SHARE = 0.08;
const LIVE_BOXES = 3 * ANSWER_SLOTS;
const LONGEST_LIVE_PAUSE_MS = 5000;

const BOXES_PER_EVENT = 8 * ANSWER_SLOTS;

export class Answering {
  private liveDueAt = 0;
  private liveFrom = 0;

  constructor(
    private readonly labeller: Labeller,
    private readonly source: MachineRecord['source'],
  ) {}

  /** The next few boxes of the watched image, when it is time for them. */
  async *live({ watch }: JobContext, subjectsOn: (imageId: string) => Subject[], reached: Reached): Job {
    const { imageId, everyStep } = watch();
    const began = performance.now();
    if (!imageId || (began < this.liveDueAt && !everyStep)) return;
    const here = subjectsOn(imageId);
    const first = this.liveFrom < here.length ? this.liveFrom : 0;
    this.liveFrom = first + LIVE_BOXES;
    const boxes = await this.boxesOf(here.slice(first, this.liveFrom), reached);
    this.liveDueAt = began + Math.min(LONGEST_LIVE_PAUSE_MS, (performance.now() - began) / LIVE_SHARE);
    if (boxes.length) yield { type: 'boxes', boxes };
  }

  async *all(subjects: Subject[], reached: Reached): Job {
    const progress = pace('apply', 'Drawing the boxes');
    for (let first = 0; first < subjects.length; first += BOXES_PER_EVENT) {
      yield progress(first / subjects.length);
      yield { type: 'boxes', boxes: await this.boxesOf(subjects.slice(first, first + BOXES_PER_EVENT), reached) };
    }
  }

  private async boxesOf(subjects: Subject[], reached: Reached): Promise<MachineRecord[]> {
    const { labeller, source } = this;
    const records: MachineRecord[] = [];
    for (let first = 0; first < subjects.length; first += ANSWER_SLOTS) {
      const some = subjects.slice(first, first + ANSWER_SLOTS);
      (await labeller.answer(some, reached)).forEach(({ box, doubt }, i) => {
        const { id, upright } = some[i].object;
        records.push({ kind: 'machine', id, source, box: upright ? fitToHull(box, upright) : box, doubt });
      });
      await letMessagesIn();
    }
    return records;
  }
}
