/** One thing that an import or an export has to tell, however often it happened. */
export interface Note {
  text: string;
  count: number;
  /** The first few places where it did. */
  examples: string[];
}

const MOST_EXAMPLES = 5;

export class Notes {
  private readonly byText = new Map<string, Note>();

  add(text: string, example: string, count = 1): void {
    if (!count) return;
    const note = this.byText.get(text) ?? { text, count: 0, examples: [] };
    note.count += count;
    if (note.examples.length < MOST_EXAMPLES && !note.examples.includes(example)) note.examples.push(example);
    this.byText.set(text, note);
  }

  list(): Note[] {
    return [...this.byText.values()];
  }
}

export const describeNote = ({ text, count, examples }: Note): string =>
  `${text}: ${count.toLocaleString('en')} (${examples.join('; ')}${count > examples.length && examples.length === MOST_EXAMPLES ? '; …' : ''})`;

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
