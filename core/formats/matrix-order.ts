import * as z from 'zod';
import { parameter } from '../parameters';
import { Refusal, type Notices } from './problems';
import { quote } from './report';

export const matrixOrder = parameter(z.enum(['sorted', 'graph']).optional(), {
  title: 'Order of a matrix without ids',
  description: 'Sorted by id, or as the graph first names the nodes. Ids from 0 or 1 without a gap need no order.',
  options: { sorted: 'Sorted by id', graph: "As in the graph's file" },
});
export type MatrixOrder = NonNullable<z.infer<typeof matrixOrder>>;

export interface OrderChoice {
  order: MatrixOrder;
  /** The first ids in that order. */
  example: string;
}

export class UnknownOrder extends Refusal {
  constructor(
    file: string,
    readonly choices: OrderChoice[],
  ) {
    super(file, 'The matrix names no nodes, so their order has to be confirmed.');
  }
}

/** The node at each position of a matrix that has no ids. */
export function nodesByPosition(ids: readonly string[], order: MatrixOrder | undefined, notices: Notices): number[] {
  const graph = [...ids.keys()];
  if (order === 'graph') return graph;
  const { compare } = new Intl.Collator('en', { numeric: true });
  const sorted = ids.every((id) => Number.isFinite(Number(id)))
    ? graph.toSorted((a, b) => Number(ids[a]) - Number(ids[b]))
    : graph.toSorted((a, b) => compare(ids[a], ids[b]));
  const counts = (first: number): boolean => sorted.every((node, at) => Number(ids[node]) === first + at);
  if (order === 'sorted' || counts(0) || counts(1)) return sorted;

  const parting = sorted.findIndex((node, at) => node !== at);
  const exampleOf = (nodes: number[]): string => {
    const shown = [...new Set([0, 1, 2, Math.max(0, parting)])].filter((at) => at < nodes.length);
    return `${shown.map((at) => (at > 3 ? '… ' : '') + quote(ids[nodes[at]])).join(', ')}, …`;
  };
  if (parting >= 0) {
    throw new UnknownOrder(notices.file, [
      { order: 'sorted', example: exampleOf(sorted) },
      { order: 'graph', example: exampleOf(graph) },
    ]);
  }
  notices.warn(
    `The matrix names no nodes. It was read in the order of both the ids and the graph: ${exampleOf(graph)}`,
  );
  return graph;
}
