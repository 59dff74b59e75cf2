import { cleanText, decodeText, opening } from '../bytes';
import type { Draft } from '../draft';
import { Refusal } from '../problems';
import { quote } from '../report';
import { scanXml, type Tag, type XmlHandler } from '../xml-scanner';
import type { Reading } from './format';

export async function parseXml(
  { file, options, draft, monitor }: Reading,
  root: string,
  handler: XmlHandler,
): Promise<void> {
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(opening(file.bytes, 200))?.[1];
  const { text } = await decodeText(file, { chosen: options.encoding, declared, notices: draft.notices });
  let rooted = false;
  const rootChecker: XmlHandler = {
    open(name, tag) {
      if (!rooted && name !== root) {
        const reason = `This XML starts with ${quote(`<${name}>`)}. Sonde reads GraphML and GEXF.`;
        throw new Refusal(file.name, reason, { line: tag.line });
      }
      rooted = true;
      handler.open(name, tag);
    },
    close: (name, text) => handler.close(name, text),
    get wantsText() {
      return handler.wantsText;
    },
  };
  scanXml(file.name, text, rootChecker, monitor);
}

/** An attribute that names a node, cleaned like every id. */
export function requireId({ file }: Draft, element: string, tag: Tag, name: string): string {
  const id = cleanText(tag.attribute(name) ?? '');
  if (id === '') throw new Refusal(file, `This <${element}> has no ${name}.`, { line: tag.line });
  return id;
}

/** Adds an <edge> between its source and its target, with the weight that the tag may have. */
export function addEdge(draft: Draft, tag: Tag, undirected: boolean): number {
  const { line } = tag;
  const source = draft.node(requireId(draft, 'edge', tag, 'source'), line);
  const edge = draft.addEdge(source, draft.node(requireId(draft, 'edge', tag, 'target'), line), line, undirected);
  const weight = tag.attribute('weight');
  if (weight !== undefined) draft.edgeColumn('weight').set(edge, weight.trim(), line);
  return edge;
}
