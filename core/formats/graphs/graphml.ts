import { formatCount } from '../../numbers';
import { cleanText } from '../bytes';
import type { Draft } from '../draft';
import { Lines } from '../problems';
import { quoteSome } from '../report';
import type { Tag, XmlHandler } from '../xml-scanner';
import type { Reading } from './format';
import { addEdge, parseXml, requireId } from './xml';
import { XmlKeys, type Key } from './xml-keys';

export async function read(reading: Reading): Promise<void> {
  const handler = new GraphmlHandler(reading.draft);
  await parseXml(reading, handler);
  handler.finish();
}

/** The element that a <data> belongs to. */
interface Owner {
  readonly kind: 'node' | 'edge' | 'graph' | 'other';
  readonly index: number;
  readonly undirected: boolean;
}

class GraphmlHandler implements XmlHandler {
  readonly root = 'graphml';
  wantsText = false;
  private readonly keys: XmlKeys;
  private readonly owners: Owner[] = [{ kind: 'other', index: 0, undirected: false }];
  private key?: Key;
  /** The <data> that is open, and how many elements are open from it inward. */
  private readonly data = { key: '', line: 0, nested: false };
  private dataDepth = 0;
  /** How many elements are open from the start of one that is skipped. */
  private skippedDepth = 0;
  private readonly laterGraphs = new Lines();
  private readonly hyperedges = new Lines();
  private readonly undeclared = new Lines();
  private readonly undeclaredKeys = new Set<string>();
  /** igraph writes running numbers as ids, and keeps the real ones under this key. */
  private fromIgraph = false;
  private drawn = { label: -1, position: -1 };

  constructor(private readonly draft: Draft) {
    this.keys = new XmlKeys(draft);
  }

  private get owner(): Owner {
    return this.owners[this.owners.length - 1];
  }

  open(name: string, tag: Tag): void {
    const { draft } = this;
    const { line } = tag;
    if (this.skippedDepth > 0) this.skippedDepth++;
    else if (this.dataDepth > 0) this.openInData(name, tag);
    else if (name === 'data') {
      this.data.key = tag.attribute('key') ?? '';
      this.data.line = line;
      this.data.nested = false;
      this.dataDepth = 1;
      this.wantsText = true;
    } else if (name === 'edge') {
      const directed = tag.attribute('directed');
      const index = addEdge(draft, tag, directed === undefined ? this.owner.undirected : /^(false|0)$/i.test(directed));
      this.owners.push({ kind: 'edge', index, undirected: this.owner.undirected });
    } else if (name === 'node') {
      const index = draft.declare(requireId(draft, name, tag, 'id'), line);
      this.owners.push({ kind: 'node', index, undirected: this.owner.undirected });
    } else if (name === 'graph') this.openGraph(tag);
    else if (name === 'key') {
      const id = tag.attribute('id') ?? '';
      this.fromIgraph ||= id === 'v_name';
      this.key = this.keys.declare(
        tag.attribute('for') ?? 'all',
        id,
        tag.attribute('attr.name') ?? tag.attribute('name') ?? id,
        line,
      );
    } else if (name === 'default') this.wantsText = true;
    else if (name === 'hyperedge' || name === 'port') {
      if (name === 'hyperedge') this.hyperedges.add(line);
      this.skippedDepth = 1;
    }
  }

  close(name: string, text: string): void {
    if (this.skippedDepth > 0) this.skippedDepth--;
    else if (this.dataDepth > 1) this.closeInData(name, text);
    else if (this.dataDepth === 1) this.closeData(text);
    else if (name === 'edge' || name === 'node' || name === 'graph') this.owners.pop();
    else if (name === 'default') {
      if (this.key) this.key.fallback = cleanText(text);
      this.wantsText = false;
    }
  }

  finish(): void {
    const { notices } = this.draft;
    this.keys.applyDefaults();
    if (this.fromIgraph) this.draft.adoptAsIds('name');
    notices.warn(
      `Read the first graph, and skipped ${formatCount(this.laterGraphs.lineCount, 'other')}.`,
      this.laterGraphs,
    );
    notices.warn(`Skipped ${formatCount(this.hyperedges.lineCount, 'hyperedge')}.`, this.hyperedges);
    notices.warn(
      `Some data have a key that is not declared for their element: ${quoteSome([...this.undeclaredKeys])}.`,
      this.undeclared,
    );
  }

  private openGraph(tag: Tag): void {
    if (this.owners.length === 1 && this.draft.ids.length > 0) {
      this.laterGraphs.add(tag.line);
      this.skippedDepth = 1;
      return;
    }
    const edgedefault = tag.attribute('edgedefault');
    const undirected = edgedefault === undefined ? this.owner.undirected : /^\s*undirected/i.test(edgedefault);
    this.owners.push({ kind: 'graph', index: 0, undirected });
  }

  /** yEd keeps a node's position and label in its drawing. A group has two drawings, of which the first is shown. */
  private openInData(name: string, tag: Tag): void {
    this.dataDepth++;
    this.data.nested = true;
    const { kind, index } = this.owner;
    if (kind !== 'node' || name !== 'Geometry' || this.drawn.position === index) return;
    this.drawn.position = index;
    const middle = (start: string, length: string): number =>
      Number(tag.attribute(start)) + Number(tag.attribute(length) ?? 0) / 2;
    this.draft.setPosition(index, middle('x', 'width'), -middle('y', 'height'));
  }

  private closeInData(name: string, text: string): void {
    this.dataDepth--;
    const { kind, index } = this.owner;
    if (kind === 'edge' && name === 'EdgeLabel') this.draft.edgeColumn('label').set(index, text.trim(), this.data.line);
    if (kind !== 'node' || !/^(NodeLabel|Label\.Text)$/.test(name) || this.drawn.label === index || text.trim() === '')
      return;
    this.drawn.label = index;
    this.draft.setNodeText('label', index, cleanText(text));
  }

  private closeData(text: string): void {
    const { data, owner } = this;
    this.dataDepth = 0;
    this.wantsText = false;
    if (owner.kind === 'graph' && /^epsg:4326$|proj=longlat/i.test(text.trim())) this.draft.geographic = true;
    if (data.nested || (owner.kind !== 'node' && owner.kind !== 'edge')) return;
    if (this.keys.set(owner.kind, data.key, owner.index, text, data.line)) return;
    this.undeclared.add(data.line);
    this.undeclaredKeys.add(data.key);
  }
}
