/** The class names of a YOLO data set, from its data.yaml or classes.txt. Their order is their identity. */
import { greatest } from 'd3-array';
import { parseDocument } from 'yaml';
import { InputError } from '../../host/input-error';
import type { Surroundings } from '../format';
import { checkLimit } from '../limits';
import { baseNameOf, extensionOf, foldersOf } from '../paths';
import type { Document } from '../syntax/document';
import { lineFinder, readLines, within } from '../syntax/text';

const isClassList = (name: string) => /^(classes|_darknet|obj)\.(txt|labels|names)$/i.test(baseNameOf(name));

export const listsNames = ({ name, text }: Document): boolean =>
  isClassList(name) || (/^ya?ml$/.test(extensionOf(name)) && /^["']?(names|nc)["']?[ \t]*:/m.test(text));

export const indexNames = (count: number): string[] => Array.from({ length: count }, (_, i) => String(i));

function parseYaml({ name, text }: Document): Map<unknown, unknown> {
  checkLimit('bytes in a YAML file', text.length);
  // The failsafe schema keeps `no` and `007` as text.
  const yaml = parseDocument(text, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });
  const [error] = yaml.errors;
  if (error)
    throw new InputError(`this YAML is broken (${error.message}).`, {
      file: name,
      line: lineFinder(text)(error.pos[0]),
    });
  try {
    const data: unknown = yaml.toJS({ mapAsMap: true });
    return data instanceof Map ? data : new Map();
  } catch {
    throw new InputError('this YAML has an alias that is unknown or repeats too often.');
  }
}

function namesInYaml(document: Document): string[] {
  const yaml = parseYaml(document);
  const [listed, count] = [yaml.get('names'), yaml.has('nc') ? Number(yaml.get('nc')) : undefined];
  if (count) checkLimit('classes', count);
  const names: unknown =
    listed instanceof Map
      ? indexNames(listed.size).map((index): unknown => listed.get(index))
      : (listed ?? indexNames(count ?? 0));
  if (!Array.isArray(names) || !names.length || !names.every((name) => typeof name === 'string')) {
    throw new InputError('"names" must be a list of class names, or a map with one for each number from 0.');
  }
  if (count !== undefined && count !== names.length)
    throw new InputError(`"nc" does not match the ${names.length} classes in "names".`);
  return names;
}

const parsed = new WeakMap<Document, string[]>();

export function namesIn(document: Document): string[] {
  const read = () => (isClassList(document.name) ? readLines(document, (name) => name) : namesInYaml(document));
  const names = parsed.get(document) ?? within(document.name, undefined, read);
  parsed.set(document, names);
  return names;
}

const lists = new WeakMap<Surroundings, Document[]>();

/** From the list that shares the most folders with the label file. */
export function namesFor(file: string, surroundings: Surroundings): string[] | undefined {
  const candidates = lists.get(surroundings) ?? surroundings.documents.filter(listsNames);
  lists.set(surroundings, candidates);
  const folders = foldersOf(file);
  const nearest = greatest(candidates, ({ name }) => {
    const above = foldersOf(name);
    return above.every((folder, i) => folder === folders[i]) ? above.length : -1;
  });
  return nearest && namesIn(nearest);
}
