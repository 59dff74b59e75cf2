import { decodeText, opening } from '../bytes';
import type { Draft } from '../draft';
import { Refusal } from '../problems';
import { scanXml, type Tag, type XmlHandler } from '../xml-scanner';
import type { Reading } from './format';

export async function parseXml({ file, options, draft, monitor }: Reading, handler: XmlHandler): Promise<void> {
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(opening(file.bytes, 200))?.[1];
  const { text } = await decodeText(file, { chosen: options.encoding, declared, notices: draft.notices });
  scanXml(file, text, handler, monitor);
}

/** An attribute that names a node. */
export function requireId({ file }: Draft, element: string, tag: Tag, name: string): string {
  const id = tag.attribute(name);
  if (!id) throw new Refusal(file, `This <${element}> has no ${name}.`, { line: tag.line });
  return id;
}

/** Adds an <edge> between its source and its target, with the weight that the tag may have. */
export function addEdge(draft: Draft, tag: Tag, undirected: boolean): number {
  const { line } = tag;
  const source = draft.node(requireId(draft, 'edge', tag, 'source'), line);
  const edge = draft.addEdge(source, draft.node(requireId(draft, 'edge', tag, 'target'), line), line, undirected);
  const weight = tag.attribute('weight');
  if (weight !== undefined) draft.edgeColumn('weight').set(edge, weight, line);
  return edge;
}
