import { formatCount } from '../numbers';
import type { Network } from '../graph/network';
import { fromTriplets, type SparseRows } from '../linalg/sparse';
import { IdMatcher } from './ids';
import { nodesByPosition, type MatrixOrder } from './matrix-order';
import { NumberCollector, ZERO, type NumberStyle } from './numbers';
import { Lines, Refusal, type Notices } from './problems';
import { quote, quoteSome, type Notice } from './report';

export interface NodeMatrix {
  /** One column a node, in the network's order. Signs and the diagonal are kept. */
  readonly matrix: SparseRows;
  /** The ids if the matrix is square; otherwise the file's names for its rows, or their numbers from 1. */
  readonly rowNames: readonly string[];
  readonly notices: readonly Notice[];
}

/** Collects the entries of a matrix over the nodes, however its file lays them out. */
export class Entries {
  readonly matcher: IdMatcher;
  private readonly rows: number[] = [];
  private readonly columns: number[] = [];
  private readonly lines: number[] = [];
  /** 1 for the nodes that some entry is about, even one of 0. */
  private readonly mentioned: Uint8Array;
  private byPosition?: number[];
  private readonly values: NumberCollector;
  private readonly rowNames = new Map<string, number>();

  constructor(
    readonly network: Pick<Network, 'ids'>,
    readonly square: boolean,
    readonly notices: Notices,
    style: NumberStyle,
    private readonly order?: MatrixOrder,
  ) {
    this.mentioned = new Uint8Array(network.ids.length);
    this.matcher = new IdMatcher(network);
    this.values = new NumberCollector(style);
  }

  node(id: string, line: number): number {
    const node = this.matcher.find(id);
    if (node === undefined) throw new Refusal(this.notices.file, `${quote(id)} is not a node of the graph.`, { line });
    return node;
  }

  /** For a file without ids. Nothing past the last node. */
  nodeAt(position: number): number {
    return (this.byPosition ??= nodesByPosition(this.network.ids, this.order, this.notices))[position];
  }

  row(name: string, line: number): number {
    if (this.square) return this.node(name, line);
    if (!this.rowNames.has(name)) this.rowNames.set(name, this.rowNames.size);
    return this.rowNames.get(name) as number;
  }

  add(row: number, column: number, text: string, line: number): void {
    this.mentioned[column] = 1;
    if (text === '0' || ZERO.test(text)) return;
    this.values.set(this.rows.length, text, line);
    this.rows.push(row);
    this.columns.push(column);
    this.lines.push(line);
  }

  checkSize(height: number, width: number, line?: number): void {
    const size = this.network.ids.length;
    if (width === size && (!this.square || height === size)) return;
    throw new Refusal(
      this.notices.file,
      `The matrix is ${height} × ${width}, but the graph has ${formatCount(size, 'node')}.`,
      { line },
    );
  }

  /** @param mirror 1 or −1 if the file declares that it lists one triangle, 0 if it declares that it does not */
  finish(mirror?: number): NodeMatrix {
    const { rows, columns, notices, square } = this;
    const { firstBad, badLines } = this.values;
    if (firstBad)
      throw new Refusal(notices.file, `The entry ${quote(firstBad.text)} is not a finite number.`, {
        line: firstBad.line,
        all: Lines.of(badLines),
      });
    const values = Array.from(this.values.finish(notices.file, rows.length));
    const size = this.network.ids.length;
    const offDiagonal = [...rows.keys()].filter((at) => rows[at] !== columns[at] && values[at] !== 0);
    if (mirror === undefined && square && offDiagonal.length > 0) {
      const listed = new Set(offDiagonal.map((at) => rows[at] * size + columns[at]));
      mirror = offDiagonal.some((at) => listed.has(columns[at] * size + rows[at])) ? 0 : 1;
      if (mirror) notices.note('Each pair is listed once, so it was entered on both sides of the diagonal.');
    }
    for (const at of mirror ? offDiagonal : []) {
      rows.push(columns[at]);
      columns.push(rows[at]);
      this.lines.push(this.lines[at]);
      values.push((mirror ?? 1) * values[at]);
    }
    const rowNames = square ? this.network.ids : [...this.rowNames.keys()];
    this.refuseRepeats(rowNames);
    if (square) this.refuseGaps();
    return { matrix: fromTriplets(rowNames.length, size, { rows, columns, values }), rowNames, notices: notices.list };
  }

  /** Whether a second entry adds to the first or corrects it, nobody can tell. */
  private refuseRepeats(rowNames: readonly string[]): void {
    const { rows, columns, lines, network } = this;
    const keys = Float64Array.from(rows, (row, at) => row * network.ids.length + columns[at]);
    const repeated = keys.toSorted().find((key, at, sorted) => key === sorted[at - 1]);
    if (repeated === undefined) return;
    const [first, last] = [keys.indexOf(repeated), keys.lastIndexOf(repeated)];
    const [earlier, line] = [lines[first], lines[last]].sort((a, b) => a - b);
    const entry = `${quote(rowNames[rows[first]])} and ${quote(network.ids[columns[first]])}`;
    throw new Refusal(
      this.notices.file,
      `The entry for ${entry} is given on line ${earlier} too. Keep one of the two.`,
      { line },
    );
  }

  private refuseGaps(): void {
    const lacking = this.network.ids.filter((_, node) => !this.mentioned[node]);
    if (lacking.length === 0) return;
    throw new Refusal(
      this.notices.file,
      `There is no entry for ${quoteSome(lacking)}. Give every node its diagonal entry.`,
    );
  }
}
