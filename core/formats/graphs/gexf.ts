import { cleanText } from '../bytes';
import type { Reading } from './format';
import { parseXml, requireId, type XmlAttributes, type XmlHandler } from './xml';
import { XmlKeys, type Key } from './xml-keys';

export async function read(reading: Reading): Promise<void> {
  const { draft } = reading;
  const keys = new XmlKeys(draft);
  const owners: { kind: 'node' | 'edge'; index: number }[] = [];
  let edgeType = 'undirected';
  let domain = 'node';
  let key: Key | undefined;

  function openEdge(attributes: XmlAttributes, line: number): void {
    const source = draft.node(requireId(draft.file, 'edge', attributes, 'source', line), line);
    const target = draft.node(requireId(draft.file, 'edge', attributes, 'target', line), line);
    const index = draft.addEdge(source, target, line, /^(undirected|mutual)$/i.test(attributes.type ?? edgeType));
    if (attributes.weight !== undefined) draft.edgeColumn('weight').set(index, attributes.weight.trim(), line);
    owners.push({ kind: 'edge', index });
  }

  const handler: XmlHandler = {
    wantsText: false,
    open(name, attributes, line) {
      const owner = owners.at(-1);
      if (name === 'edge') openEdge(attributes, line);
      else if (name === 'node') {
        const id = requireId(draft.file, name, attributes, 'id', line);
        const index = draft.declare(id, line);
        draft.setNodeText('label', index, cleanText(attributes.label ?? ''));
        owners.push({ kind: 'node', index });
      } else if (name === 'attvalue' && owner) {
        keys.set(owner.kind, attributes.for ?? attributes.id ?? '', owner.index, attributes.value ?? '', line);
      } else if (name === 'position' && owner?.kind === 'node') {
        draft.setPosition(owner.index, Number(attributes.x), Number(attributes.y));
      } else if (name === 'graph') {
        edgeType = attributes.defaultedgetype ?? edgeType;
        if (attributes.mode === 'dynamic')
          draft.notices.warn('The graph changes over time. All its edges were read, each with its last values.');
      } else if (name === 'attributes') domain = attributes.class ?? 'node';
      else if (name === 'attribute')
        key = keys.declare(domain, attributes.id ?? '', cleanText(attributes.title ?? ''), line);
      handler.wantsText = name === 'default';
    },
    close(name, text) {
      if (name === 'node' || name === 'edge') owners.pop();
      else if (name === 'default' && key) key.fallback = cleanText(text);
      handler.wantsText = false;
    },
  };
  await parseXml(reading, 'gexf', handler);
  keys.applyDefaults();
}
