import { cleanText } from '../bytes';
import type { XmlHandler } from '../xml-scanner';
import type { Reading } from './format';
import { addEdge, parseXml, requireId } from './xml';
import { XmlKeys, type Key } from './xml-keys';

export async function read(reading: Reading): Promise<void> {
  const { draft } = reading;
  const keys = new XmlKeys(draft);
  const owners: { kind: 'node' | 'edge'; index: number }[] = [];
  let edgeType = 'undirected';
  let domain = 'node';
  let key: Key | undefined;

  const handler: XmlHandler = {
    root: 'gexf',
    wantsText: false,
    open(name, tag) {
      const { line } = tag;
      const owner = owners.at(-1);
      if (name === 'edge') {
        const undirected = /^(undirected|mutual)$/i.test(tag.attribute('type') ?? edgeType);
        owners.push({ kind: 'edge', index: addEdge(draft, tag, undirected) });
      } else if (name === 'node') {
        const id = requireId(draft, name, tag, 'id');
        const index = draft.declare(id, line);
        draft.setNodeText('label', index, tag.attribute('label') ?? '');
        owners.push({ kind: 'node', index });
      } else if (name === 'attvalue' && owner) {
        keys.set(
          owner.kind,
          tag.attribute('for') ?? tag.attribute('id') ?? '',
          owner.index,
          tag.attribute('value') ?? '',
          line,
        );
      } else if (name === 'position' && owner?.kind === 'node') {
        draft.setPosition(owner.index, Number(tag.attribute('x')), Number(tag.attribute('y')));
      } else if (name === 'graph') {
        edgeType = tag.attribute('defaultedgetype') ?? edgeType;
        if (tag.attribute('mode') === 'dynamic')
          draft.notices.warn('The graph changes over time. All its edges were read, each with its last values.');
      } else if (name === 'attributes') domain = tag.attribute('class') ?? 'node';
      else if (name === 'attribute')
        key = keys.declare(domain, tag.attribute('id') ?? '', tag.attribute('title') ?? '', line);
      handler.wantsText = name === 'default';
    },
    close(name, text) {
      if (name === 'node' || name === 'edge') owners.pop();
      else if (name === 'default' && key) key.fallback = cleanText(text);
      handler.wantsText = false;
    },
  };
  await parseXml(reading, handler);
  keys.applyDefaults();
}
