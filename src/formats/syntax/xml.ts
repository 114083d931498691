import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import type { Size } from '../../geometry/rect';
import { InputError } from '../../host/input-error';
import { checkLimit } from '../limits';
import { lineFinder, numberFrom, within } from './text';

/** One pass, before the parser recurses or fills the memory. No element is more frequent than the objects are. */
function checkSize(text: string): void {
  const counts = new Map<string, number>();
  let depth = 0;
  for (const [rest, name] of text.matchAll(/<(\/|[^\s<>/!?]+)[^<]*/g)) {
    if (name === '/') depth--;
    else {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      checkLimit('objects', counts.get(name) ?? 0);
      if (!rest.includes('/>')) checkLimit('levels of nesting', ++depth);
    }
  }
}

/** The parser expands no entity that a file defines, and fetches nothing. */
export function parseXmlRoot(file: string, text: string): XmlElement | undefined {
  checkSize(text);
  try {
    return parseXml(text, { includeOffsets: true }).root ?? undefined;
  } catch (error) {
    // Tags that only look closed slip past the count above, and end in a full stack.
    if (error instanceof RangeError) checkLimit('levels of nesting', Infinity);
    if (!(error instanceof XmlError)) throw error;
    const [cause] = error.message.split(' (line ');
    throw new InputError(`this XML is broken or cut short (${cause}).`, { file, line: error.line });
  }
}

/** The child elements, or those of one name. */
export const childrenOf = (parent: XmlElement | undefined, name?: string): XmlElement[] =>
  (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (!name || node.name === name),
  );

export const childOf = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  childrenOf(parent, name)[0];

export const textOf = (parent: XmlElement | undefined, name: string): string | undefined =>
  childOf(parent, name)?.text.trim();

/** For text and attributes alike. XML 1.0 cannot hold other control characters at all. */
export const escapeXml = (text: string): string =>
  text
    .replace(/[&<>"'\t\n\r]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');

export const numbersIn = (parent: XmlElement | undefined, names: string[]): number[] =>
  names.map((name) => numberFrom(textOf(parent, name), name));

export function sizeIn(parent: XmlElement | undefined, ...names: [width: string, height: string]): Size | undefined {
  if (!names.every((name) => textOf(parent, name))) return undefined;
  const [width, height] = numbersIn(parent, names);
  return { width, height };
}

/** Reads each element, and gives the line of any fault in it. */
export function readElements<T>(
  file: { name: string; text: string },
  elements: XmlElement[],
  read: (element: XmlElement, line: number) => T,
): T[] {
  const lineAt = lineFinder(file.text);
  return elements.map((element) => {
    const line = lineAt(element.start);
    return within(file.name, line, () => read(element, line));
  });
}
