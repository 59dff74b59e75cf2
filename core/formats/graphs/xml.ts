import { SaxesParser } from 'saxes';
import { cleanText, decodeText, lineAt, opening } from '../bytes';
import { limits } from '../limits';
import { Refusal, tooLarge } from '../problems';
import { quote } from '../report';
import type { Reading } from './format';

export type XmlAttributes = Record<string, string | undefined>;

/** Names come without their namespace prefix. */
export interface XmlHandler {
  open(name: string, attributes: XmlAttributes, line: number): void;
  /** `text` is the element's own text, if `wantsText` was set meanwhile. */
  close(name: string, text: string): void;
  wantsText: boolean;
}

const STRETCH = 1 << 20;

/** Streams an XML file. saxes knows only the five standard entities and reads no DTD, so nothing expands or is fetched. */
export async function parseXml(
  { file, options, draft, monitor }: Reading,
  root: string,
  handler: XmlHandler,
): Promise<void> {
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(opening(file.bytes, 200))?.[1];
  const decoded = (await decodeText(file, { chosen: options.encoding, declared, notices: draft.notices })).text;
  // Blank lines before the declaration are against the standard, but pasting leaves them. They stay, to keep the count.
  const text = /^\s+<\?xml\s/.test(decoded) ? decoded.replace(/<\?xml[^>]*>/, '') : decoded;
  const parser = new SaxesParser({ position: true });
  let depth = 0;
  const contents: string[] = [];
  let ending = false;
  const gather = (piece: string): void => {
    if (handler.wantsText) contents[depth] += piece;
  };
  parser.on('text', gather);
  parser.on('cdata', gather);
  parser.on('opentag', (tag) => {
    const name = localName(tag.name);
    if (depth === 0 && name !== root) {
      throw new Refusal(file.name, `This XML starts with ${quote(`<${tag.name}>`)}. Sonde reads GraphML and GEXF.`, {
        line: parser.line,
      });
    }
    if (++depth > limits.nesting)
      throw tooLarge(file.name, `Elements are nested more than ${limits.nesting} deep`, parser.line);
    contents[depth] = '';
    handler.open(name, tag.attributes as XmlAttributes, parser.line);
  });
  parser.on('closetag', (tag) => {
    handler.close(localName(tag.name), contents[depth--]);
  });
  parser.on('error', ({ message }) => {
    // The parser takes a bare & for the start of an entity, and notices only at the next semicolon or at the end.
    const bare = ending || /entity/.test(message) ? findBareAmpersand(text) : -1;
    if (bare >= 0) throw new Refusal(file.name, ENTITY_ADVICE, { line: lineAt(text, bare) });
    throw new Refusal(file.name, explain(message.replace(/^\d+:\d+: /, ''), ending, root), { line: parser.line });
  });
  for (let at = 0; at < text.length; at += STRETCH) {
    monitor.checkpoint();
    monitor.progress('Reading the file', (0.7 * at) / text.length);
    parser.write(text.slice(at, at + STRETCH));
  }
  ending = true;
  parser.close();
}

const ENTITY_ADVICE =
  'This line has an & that starts no standard entity. Write & as &amp;. Sonde does not expand custom entities.';

function findBareAmpersand(text: string): number {
  const suspects =
    /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<!ENTITY[^>]*|&(?!(?:amp|lt|gt|quot|apos|#\w+);|#?\w*$)/g;
  for (const { 0: found, index } of text.matchAll(suspects)) if (found === '&') return index;
  return -1;
}

function explain(fault: string, ending: boolean, root: string): string {
  if (ending && /must contain a root/.test(fault)) return 'The file is empty or truncated. Export it again.';
  if (ending) return `The file is truncated: it ends before </${root}>. Export it again.`;
  return `The XML is not well formed: ${fault} Correct the line, or export the file again.`;
}

function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

/** An attribute that names a node, cleaned like every id. */
export function requireId(
  file: string,
  element: string,
  attributes: XmlAttributes,
  name: string,
  line: number,
): string {
  const id = cleanText(attributes[name] ?? '');
  if (id === '') throw new Refusal(file, `This <${element}> has no ${name}.`, { line });
  return id;
}
