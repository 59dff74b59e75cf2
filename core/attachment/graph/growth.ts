import { neighboursOf, type EdgeList } from '../../graph/graph';
import { attributeText, type Attribute, type Coordinates, type Network } from '../../graph/network';
import { withEdges } from '../../graph/network-edits';
import { attributesOf } from '../attribute-columns';
import type { Admission } from '../data';

/**
 * The network once the arrivals have joined it, in order. One that is a node already gains its value, attributes and
 * any new links. A value that is only predicted is not written, so nothing can take it for a measurement.
 */
export function admitToNetwork(network: Network, admissions: readonly Admission[], valueColumn?: string): Network {
  const nodes = new Map(network.ids.map((id, node) => [id, node]));
  for (const { id } of admissions) if (!nodes.has(id)) nodes.set(id, nodes.size);
  const rows = admissions.map(({ id }) => nodes.get(id)!);
  const described = admissions.map((admission) => {
    const value = valueColumn === undefined ? [] : [{ name: valueColumn, value: String(admission.value ?? '') }];
    return { ...admission, attributes: [...value, ...admission.attributes.filter(({ value }) => value.trim() !== '')] };
  });
  const attributes = attributesOf(described, network.attributes).map((given, k) => {
    return withCells(network.attributes[k], given, rows, nodes.size);
  });
  const added = newEdges(network, admissions, nodes);
  return {
    ...withEdges({ ...network, ids: [...nodes.keys()], attributes }, added),
    ...(network.coordinates && { coordinates: grownCoordinates(network, network.coordinates, attributes, nodes.size) }),
  };
}

function withCells(column: Attribute, given: Attribute, rows: readonly number[], size: number): Attribute {
  const missing = column.kind === 'number' ? NaN : '';
  const cells = Array.from({ length: size }, (_, node) => column.values[node] ?? missing);
  rows.forEach((node, k) => {
    if (attributeText(given, k) !== '') cells[node] = given.values[k];
  });
  return column.kind === 'number'
    ? { ...column, values: Float64Array.from(cells as number[]) }
    : { ...column, values: cells as string[] };
}

function newEdges(
  { graph, ids }: Network,
  admissions: readonly Admission[],
  nodes: ReadonlyMap<string, number>,
): EdgeList {
  const edges = admissions.flatMap(({ id, links }) => {
    const target = nodes.get(id)!;
    const linked = new Set([target, ...(target < ids.length ? neighboursOf(graph, target) : [])]);
    return links
      .map(({ id, weight }) => ({ source: nodes.get(id) ?? target, target, weight }))
      .filter(({ source, weight }) => weight > 0 && !linked.has(source));
  });
  return {
    sources: Int32Array.from(edges, ({ source }) => source),
    targets: Int32Array.from(edges, ({ target }) => target),
    weights: Float64Array.from(edges, ({ weight }) => weight),
  };
}

/** A newcomer has a position where it has values in the columns that the coordinates came from. */
function grownCoordinates(
  network: Network,
  old: Coordinates,
  attributes: readonly Attribute[],
  size: number,
): Coordinates {
  const [x, y] = [old.x, old.y].map((axis) => {
    const column = network.attributes.findIndex(({ values }) =>
      axis.every((at, node) => Number.isNaN(at) || at === values[node]),
    );
    return Float64Array.from({ length: size }, (_, node) => {
      return Number.isFinite(axis[node]) ? axis[node] : Number(attributes[column]?.values[node]);
    });
  });
  const placed = (at: number, node: number): number => (Number.isFinite(x[node] + y[node]) ? at : NaN);
  return { ...old, x: x.map(placed), y: y.map(placed) };
}
