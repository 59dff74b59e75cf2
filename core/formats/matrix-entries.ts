import { formatCount } from '../numbers';
import type { Network } from '../graph/network';
import { fromTriplets, type SparseRows } from '../linalg/sparse';
import { IdMatcher } from './ids';
import { NumberCollector, type NumberStyle } from './numbers';
import { Lines, Refusal, type Notices } from './problems';
import { quote, type Notice } from './report';

export interface NodeMatrix {
  /** One column a node, in the network's order. Signs and the diagonal are kept, and repeated entries add up. */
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
  private readonly values: NumberCollector;
  private readonly rowNames = new Map<string, number>();

  constructor(
    readonly network: Pick<Network, 'ids'>,
    readonly square: boolean,
    readonly notices: Notices,
    style: NumberStyle,
  ) {
    this.matcher = new IdMatcher(network);
    this.values = new NumberCollector(style);
  }

  node(id: string, line: number): number {
    const node = this.matcher.find(id);
    if (node === undefined) throw new Refusal(this.notices.file, `${quote(id)} is not a node of the graph.`, { line });
    return node;
  }

  row(name: string, line: number): number {
    if (this.square) return this.node(name, line);
    if (!this.rowNames.has(name)) this.rowNames.set(name, this.rowNames.size);
    return this.rowNames.get(name) as number;
  }

  add(row: number, column: number, text: string, line: number): void {
    if (text === '' || text === '0') return;
    this.values.set(this.rows.length, text, line);
    this.rows.push(row);
    this.columns.push(column);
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
      values.push((mirror ?? 1) * values[at]);
    }
    const rowNames = square ? this.network.ids : [...this.rowNames.keys()];
    return { matrix: fromTriplets(rowNames.length, size, { rows, columns, values }), rowNames, notices: notices.list };
  }
}
