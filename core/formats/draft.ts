import type { Geometry } from '../graph/geometry';
import { formatCount } from '../numbers';
import type { Nearness } from './construction';
import { withRoomFor } from '../graph/growing';
import { IdIndex } from '../graph/id-index';
import { limits } from './limits';
import { NumberCollector, type NumberStyle } from './numbers';
import { Lines, tooLarge, type Notices } from './problems';
import { spellingKey } from './same-name';

/** One node attribute as the file wrote it. */
export interface RawAttribute {
  readonly file: string;
  /** By node; shorter than the list of nodes if the last ones have no value. */
  readonly texts: string[];
  /** In place of the texts, where those have been read as numbers already. */
  readonly values?: Float64Array;
  readonly numbers: NumberStyle;
  /** It comes from the node table, which has options of its own. */
  readonly joined?: boolean;
}

/** A graph as its file lists it. Every format fills one in; the rules for weights, repeats and loops come after. */
export class Draft {
  /** In order of first appearance. */
  readonly ids: string[] = [];
  /** The nodes that the file lists as such, in its order. */
  readonly declared: number[] = [];
  /** The line on which each node first appears. */
  nodeLines = new Int32Array(0);
  readonly redeclared = new Lines();
  readonly nodeData = new Map<string, RawAttribute>();
  nameAttribute?: string;
  /** Where a drawing program put each node, with y growing upward. */
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** x and y, here or among the attributes, are longitude and latitude. */
  geographic = false;
  /** Set if the positions above come from a map file, so that no attribute overrules them. */
  geometry?: Geometry;
  /** The attributes that are x and y, where a table's roles settle that. */
  places?: { columns: readonly [x: string, y: string]; geographic: boolean };

  edgeCount = 0;
  sources = new Int32Array(0);
  targets = new Int32Array(0);
  edgeLines = new Int32Array(0);
  /** 1 for an edge that the file declares undirected. */
  undirected = new Uint8Array(0);
  readonly edgeData = new Map<string, NumberCollector>();
  /** The entry of `edgeData` that is the weight, where the format settles that; null if none is. */
  weightName?: string | null;
  /** Names of numeric edge columns that were not read into `edgeData`. */
  unreadNumbers: readonly string[] = [];
  /** The weights are distances, whatever their name. */
  holdsDistances = false;
  /** The entry of `edgeData` that rates each edge's target, where a table's roles say so. */
  signName?: string;
  /** When each edge was made, as written. */
  edgeDates?: string[];
  /** Set when there are no edges, and each node is to be joined to its nearest. Without columns, by its position. */
  nearness?: Nearness;

  private index = new IdIndex();
  private isDeclared = new Uint8Array(0);

  /** @param mergesSpellings ids that differ only in case, width or a final full stop name the first such node */
  constructor(
    readonly notices: Notices,
    private readonly mergesSpellings = false,
  ) {}

  get file(): string {
    return this.notices.file;
  }

  /** Forgets all that was read. */
  clear(): void {
    this.notices.list.length = 0;
    Object.assign(this, new Draft(this.notices, this.mergesSpellings));
  }

  find(id: string): number | undefined {
    return this.index.get(this.mergesSpellings ? spellingKey(id) : id);
  }

  /** The node with this id, created if it is new. */
  node(id: string, line: number): number {
    const known = this.find(id);
    if (known !== undefined) return known;
    const node = this.ids.push(id) - 1;
    this.checkNodeCount(node + 1, line);
    this.index.add(this.mergesSpellings ? spellingKey(id) : id, node);
    (this.nodeLines = withRoomFor(this.nodeLines, node))[node] = line;
    return node;
  }

  declare(id: string, line: number): number {
    const node = this.node(id, line);
    this.isDeclared = withRoomFor(this.isDeclared, node);
    if (this.isDeclared[node]) this.redeclared.add(line);
    else this.declared.push(node);
    this.isDeclared[node] = 1;
    return node;
  }

  checkNodeCount(count: number, line: number): void {
    if (count > limits.nodes)
      throw tooLarge(this.file, `There are more than ${formatCount(limits.nodes, 'node')}`, line);
  }

  /** Gives the nodes their labels as ids, if every node has one of its own. */
  adoptAsIds(attribute: string): void {
    const labels = this.nodeData.get(attribute)?.texts ?? [];
    const distinct = new Set(this.mergesSpellings ? labels.map(spellingKey) : labels);
    if (distinct.size < this.ids.length || distinct.has('')) return;
    this.nodeData.delete(attribute);
    this.ids.length = 0;
    this.index = new IdIndex();
    labels.forEach((label, node) => this.node(label, this.nodeLines[node]));
  }

  addEdge(source: number, target: number, line: number, undirected = false): number {
    const edge = this.edgeCount++;
    if (edge >= limits.edges)
      throw tooLarge(this.file, `There are more than ${formatCount(limits.edges, 'edge')}`, line);
    if (edge >= this.sources.length) {
      this.sources = withRoomFor(this.sources, edge);
      this.targets = withRoomFor(this.targets, edge);
      this.edgeLines = withRoomFor(this.edgeLines, edge);
      this.undirected = withRoomFor(this.undirected, edge);
    }
    this.sources[edge] = source;
    this.targets[edge] = target;
    this.edgeLines[edge] = line;
    if (undirected) this.undirected[edge] = 1;
    return edge;
  }

  edgeColumn(name: string, style: NumberStyle = { typed: true }): NumberCollector {
    let column = this.edgeData.get(name);
    if (!column) this.edgeData.set(name, (column = new NumberCollector(style)));
    this.checkCells(this.edgeData.size, this.edgeCount);
    return column;
  }

  setNodeText(name: string, node: number, text: string): void {
    if (text === '') return;
    let attribute = this.nodeData.get(name);
    if (!attribute) this.nodeData.set(name, (attribute = { file: this.file, texts: [], numbers: { typed: true } }));
    this.checkCells(this.nodeData.size, this.ids.length);
    while (attribute.texts.length < node) attribute.texts.push('');
    attribute.texts[node] = text;
  }

  setPosition(node: number, x: number, y: number): void {
    (this.x = withRoomFor(this.x, node, NaN))[node] = x;
    (this.y = withRoomFor(this.y, node, NaN))[node] = y;
  }

  checkCells(attributes: number, rows: number): void {
    if (attributes <= limits.columns && attributes * rows <= limits.attributeCells) return;
    throw tooLarge(this.file, `There are ${formatCount(attributes, 'attribute')} on ${formatCount(rows, 'item')}`);
  }
}
