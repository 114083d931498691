import type { XmlElement } from '@rgrove/parse-xml';
import { InputError } from '../../host/input-error';
import { parseJson } from './json';
import { parseXmlRoot } from './xml';

/** A label file, parsed once as far as its syntax goes, so that each format can tell whether it is one of its own. */
export interface Document {
  name: string;
  text: string;
  json?: unknown;
  xml?: XmlElement;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError('this is not UTF-8 text. If it holds labels, save it again as UTF-8.');
  }
}

export function parseDocument(name: string, bytes: Uint8Array): Document {
  const text = decode(bytes);
  if (/^\s*(\{|\[\s*[[{\]])/.test(text)) return { name, text, json: parseJson(name, text) };
  if (/^\s*<(\?xml|!|\w+[\s>/])/.test(text)) return { name, text, xml: parseXmlRoot(name, text) };
  return { name, text };
}

export const isPlainText = ({ json, xml }: Document): boolean => json === undefined && !xml;
