import type { Attribute, Network } from './network';

export type LongArray = readonly string[] | Int32Array | Float64Array;

/** The network without its weights, arcs and ties, and with each array replaced. The arrays are met in the same order every time. */
export function mapArrays(source: Network, replace: (array: LongArray) => LongArray): Network {
  const swap = <Values extends LongArray>(array: Values): Values => replace(array) as Values;
  const { ids, graph, attributes, coordinates, geometry, nameAttribute, construction } = source;
  const areas = geometry?.areas;
  return {
    ids: swap(ids),
    graph: { offsets: swap(graph.offsets), indices: swap(graph.indices), values: new Float64Array() },
    attributes: attributes.map((attribute) => ({ ...attribute, values: swap(attribute.values) }) as Attribute),
    coordinates: coordinates && { ...coordinates, x: swap(coordinates.x), y: swap(coordinates.y) },
    geometry: geometry && {
      ...geometry,
      areas: areas && { owners: swap(areas.owners), starts: swap(areas.starts), points: swap(areas.points) },
    },
    nameAttribute,
    construction,
  };
}

export function arraysOf(source: Network): LongArray[] {
  const arrays: LongArray[] = [];
  mapArrays(source, (array) => (arrays[arrays.length] = array));
  return arrays;
}
