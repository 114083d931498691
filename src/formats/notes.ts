/** One thing that an import or an export has to tell, however often it happened. */
export interface Note {
  text: string;
  /** Something was left out. */
  loss: boolean;
  count: number;
  /** The first few places where it happened, and one more if the list goes on. */
  examples: string[];
}

const MOST_EXAMPLES = 3;

export class Notes {
  private readonly byText = new Map<string, Note>();

  add(text: string, example: string, count = 1, loss = false): void {
    if (!count) return;
    const note = this.byText.get(text) ?? { text, loss, count: 0, examples: [] };
    note.count += count;
    if (note.examples.length <= MOST_EXAMPLES && !note.examples.includes(example)) note.examples.push(example);
    this.byText.set(text, note);
  }

  leftOut(what: string, example: string, count = 1): void {
    this.add(`Left out ${what}`, example, count, true);
  }

  list(): Note[] {
    return [...this.byText.values()];
  }
}

export const examplesOf = ({ examples }: Note): string =>
  examples.map((example, i) => (i < MOST_EXAMPLES ? example : '…')).join('; ');

export const headlineOf = ({ text, count }: Note): string =>
  count > 1 ? `${text}: ${count.toLocaleString('en')}` : text;

export const describeNote = (note: Note): string => `${headlineOf(note)} (${examplesOf(note)})`;

/** "1 box", "1,200 boxes". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
