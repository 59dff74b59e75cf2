import type { Monitor } from '../../monitor';
import type { Graph } from '../graph';
import { idTable, type Network } from '../network';
import { meanEdgeLength } from './forces';
import { layoutNetwork, type Positions } from './layout';
import { createPoints } from './points';

/** An earlier picture is kept while nearly all nodes are common to both graphs, and edges have hardly grown. */
const LEAST_SHARED = 0.95;
const MOST_STRETCH = 1.25;

export interface Layout {
  readonly ids: readonly string[];
  readonly positions: Positions;
  /** The mean, when the picture was first made. */
  readonly edgeLength: number;
}

/** A layout for a network that may be a revision of an earlier one, as after an arrival: nodes then stay put. */
export function revisedLayout(network: Network, earlier: Layout, monitor?: Monitor): Layout {
  const { ids, graph } = network;
  const kept = !network.coordinates && keptPositions(network, earlier);
  if (kept && edgeLengthOf(graph, kept) <= MOST_STRETCH * earlier.edgeLength)
    return { ...earlier, ids, positions: kept };
  return { ids, ...firstLayout(network, monitor) };
}

export function firstLayout(shape: Pick<Network, 'graph' | 'coordinates'>, monitor?: Monitor): Omit<Layout, 'ids'> {
  const positions = layoutNetwork(shape, monitor);
  return { positions, edgeLength: edgeLengthOf(shape.graph, positions) };
}

function keptPositions(network: Network, { ids, positions }: Layout): Positions | undefined {
  const nodes = idTable(network);
  const [x, y] = [0, 1].map(() => new Float64Array(network.ids.length).fill(NaN));
  let shared = 0;
  ids.forEach((id, before) => {
    const node = nodes.get(id);
    if (node === undefined) return;
    [x[node], y[node]] = [positions[2 * before], -positions[2 * before + 1]];
    shared++;
  });
  if (shared < LEAST_SHARED * Math.max(ids.length, network.ids.length)) return undefined;
  return layoutNetwork({ graph: network.graph, coordinates: { x, y, geographic: false } });
}

function edgeLengthOf(graph: Graph, positions: Positions): number {
  const points = createPoints(positions.length / 2);
  for (let node = 0; node < points.x.length; node++) {
    points.x[node] = positions[2 * node];
    points.y[node] = positions[2 * node + 1];
  }
  return meanEdgeLength(graph, points);
}
