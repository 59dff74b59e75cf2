import { SaxesParser } from 'saxes';
import { cleanText, decodeText, opening } from '../bytes';
import { limits } from '../limits';
import { Refusal, tooLarge } from '../problems';
import { quote } from '../report';
import type { Reading } from './format';

export type XmlAttributes = Record<string, string | undefined>;

/** Names come without their namespace prefix. */
export interface XmlHandler {
  open(name: string, attributes: XmlAttributes, line: number): void;
  /** `text` is what the element holds after its last child, if `wantsText` was set meanwhile. */
  close(name: string, text: string): void;
  wantsText: boolean;
}

const STRETCH = 1 << 20;

/** Streams an XML file. saxes knows only the five standard entities and reads no DTD, so nothing expands or is fetched. */
export async function parseXml({ file, options, monitor }: Reading, root: string, handler: XmlHandler): Promise<void> {
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(opening(file.bytes, 200))?.[1];
  const decoded = (await decodeText(file, options.encoding, declared)).text;
  // Blank lines before the declaration are against the standard, but pasting leaves them. They stay, to keep the count.
  const text = /^\s+<\?xml\s/.test(decoded) ? decoded.replace(/<\?xml[^>]*>/, '') : decoded;
  const parser = new SaxesParser({ position: true });
  let depth = 0;
  let content = '';
  let ending = false;
  const gather = (piece: string): void => {
    if (handler.wantsText) content += piece;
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
    content = '';
    handler.open(name, tag.attributes as XmlAttributes, parser.line);
  });
  parser.on('closetag', (tag) => {
    depth--;
    handler.close(localName(tag.name), content);
    content = '';
  });
  parser.on('error', ({ message }) => {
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

function explain(fault: string, ending: boolean, root: string): string {
  if (ending && /must contain a root/.test(fault)) return 'The file is empty or truncated. Export it again.';
  if (ending)
    return `The file is truncated, or has an & that is not written as &amp;: it ends before </${root}>. Export it again.`;
  if (/entity/.test(fault))
    return 'This line has an & that starts no standard entity. Write & as &amp;. Sonde does not expand custom entities.';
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
