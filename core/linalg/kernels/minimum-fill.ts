import { Carver, Integers } from './integers';
import { QuotientGraph } from './quotient-graph';

/** Once one clique holds this share of what is left, the rest is treated as dense. */
const DENSE_SHARE = 0.9;
/** The work between two reports, in the sizes of the cliques. */
const STRETCH = 20000;

/** `lists` is a pool that begins with the pattern's indices. `room` takes a second, and the other arrays. */
export function startElimination(
  size: i32,
  offsets: Integers,
  lists: Integers,
  order: Integers,
  room: usize,
): QuotientGraph {
  return QuotientGraph.create(Carver.at(room), size, offsets, lists, order);
}

/** Goes on for a while. Returns how many nodes are in order, or −1 once factoring is seen to pass the limit. */
export function eliminateSome(graph: QuotientGraph, flopLimit: f64): i32 {
  for (let effort = 0; graph.remaining > 0 && effort < STRETCH;) {
    const before = graph.placed;
    const clique = graph.eliminateNext();
    const square = f64(clique) * clique;
    graph.flops += square * (graph.placed - before);
    if (graph.flops + (square * clique) / 3 > flopLimit) return -1;
    if (clique >= DENSE_SHARE * graph.remaining) graph.finish();
    effort += clique + 1;
  }
  return graph.placed;
}
