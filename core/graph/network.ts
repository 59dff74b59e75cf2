import { SondeError } from '../errors';
import { listSome, quote } from '../wording';
import type { Geometry } from './geometry';
import type { EdgeList, Graph } from './graph';
import { IdIndex } from './id-index';

/** One column of the node table. A missing number is NaN, and a missing text is empty. */
export type Attribute =
  | { readonly name: string; readonly kind: 'number'; readonly values: Float64Array }
  | { readonly name: string; readonly kind: 'text'; readonly values: readonly string[] };

export interface Coordinates {
  readonly x: Float64Array;
  /** Grows upward. NaN, in both arrays, where a node has no position. */
  readonly y: Float64Array;
  /** x is longitude and y latitude, in degrees. */
  readonly geographic: boolean;
  /** The attributes that hold x and y, if any do. */
  readonly columns?: readonly [x: string, y: string];
}

/** The rows of a file of signed or dated edges, in its order. A pair of nodes may have several, in either direction. */
export interface Ties {
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  /** What the source says of the target, such as −10 for distrust. NaN where a row has none. */
  readonly signs?: Float64Array;
  /** Milliseconds since 1970. NaN where a row has none. */
  readonly times?: Float64Array;
}

/** How Sonde made the edges of nodes that came without any: it joined each node to those nearest to it. */
export interface Construction {
  /** Nearness on the globe, in numbers as they are or standardised, or in the words of texts. */
  readonly measure: 'globe' | 'raw' | 'standard' | 'text';
  /** The attributes that say how near nodes are. On the globe, longitude and then latitude. */
  readonly columns: readonly string[];
  readonly neighbours: number;
  readonly kernel: 'distance' | 'gaussian' | 'inverse' | 'ignore';
  readonly kernelWidth?: number;
}

/** A graph with all that the analyst's file said about it. Plain data that never changes, so it can cross threads. */
export interface Network {
  readonly ids: readonly string[];
  readonly graph: Graph;
  /** Each ordered pair once, with the weight in that direction. Absent when the file declared itself undirected. */
  readonly arcs?: EdgeList;
  readonly attributes: readonly Attribute[];
  /** The text attribute that names nodes for people, where the ids do not. */
  readonly nameAttribute?: string;
  readonly coordinates?: Coordinates;
  /** Present if the coordinates come from a map file, and not from attributes or a drawing. */
  readonly geometry?: Geometry;
  readonly ties?: Ties;
  /** Present only if the edges were made by Sonde, and are not facts of the file. */
  readonly construction?: Construction;
}

export function attributeText(attribute: Attribute, node: number): string {
  const value = attribute.values[node];
  return Number.isNaN(value) ? '' : String(value);
}

/** The exact name or, failing that, the only one that differs just in case or in surrounding spaces; else −1. */
export function indexOfName(names: readonly string[], wanted: string): number {
  if (names.includes(wanted)) return names.indexOf(wanted);
  const plain = (name: string): string => name.trim().toLowerCase();
  const alike = names.filter((name) => plain(name) === plain(wanted));
  return alike.length === 1 ? names.indexOf(alike[0]) : -1;
}

export function findAttribute({ attributes }: Pick<Network, 'attributes'>, name: string): Attribute | undefined {
  return attributes[
    indexOfName(
      attributes.map((attribute) => attribute.name),
      name,
    )
  ];
}

const LISTED_COLUMNS = 20;

/** The column that the analyst named. */
export function requireAttribute(network: Pick<Network, 'attributes'>, name: string): Attribute {
  const found = findAttribute(network, name);
  if (found) return found;
  const listed = listSome(network.attributes, LISTED_COLUMNS, (attribute) => quote(attribute.name));
  const wayOut = listed ? `It has ${listed}.` : 'Join a node table that has it.';
  throw new SondeError('invalid-input', `The node table has no column "${name}". ${wayOut}`);
}

const idTables = new WeakMap<readonly string[], IdIndex>();

/** Each id's index, built on first use. */
export function idTable({ ids }: Pick<Network, 'ids'>): Pick<IdIndex, 'get' | 'has'> {
  const known = idTables.get(ids);
  if (known) return known;
  const table = new IdIndex();
  ids.forEach((id, node) => table.add(id, node));
  idTables.set(ids, table);
  return table;
}
