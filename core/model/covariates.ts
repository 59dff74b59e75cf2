import { requireAttribute, type Attribute, type Coordinates, type Network } from '../graph/network';

/** What a model knows of the nodes besides their links. */
export interface Covariates {
  readonly columns: readonly Attribute[];
  readonly coordinates?: Coordinates;
  /** Sonde made the links from a table, so a node's number of links says nothing about it. */
  readonly linksAreMade?: boolean;
}

/** The named columns, and the places if they are real ones and not a drawing's. */
export function covariatesOf(network: Network, names: readonly string[] = []): Covariates {
  const { coordinates, geometry, construction } = network;
  const isPlace = coordinates?.geographic || coordinates?.columns || geometry;
  return {
    columns: names
      .map((name) => requireAttribute(network, name))
      .filter(({ name }) => !coordinates?.columns?.includes(name)),
    coordinates: isPlace ? coordinates : undefined,
    linksAreMade: construction !== undefined,
  };
}
