import { attributeText, type Attribute, type Network } from '../../../../core/contract';

const SAMPLED_CELLS = 200;
/** Names, addresses and categories are shorter than this on average; titles and abstracts are longer. */
const LEAST_PROSE_LENGTH = 45;

/** A column's name with one node's cell. */
export interface Fact {
  name: string;
  text: string;
}

/** The columns that are read as running text, under the node's name. */
export interface Prose {
  passages: Attribute[];
}

function meanLength({ values }: Attribute): number {
  const step = Math.ceil(values.length / SAMPLED_CELLS);
  let [filled, length] = [0, 0];
  for (let node = 0; node < values.length; node += step) {
    const cell = values[node];
    if (typeof cell === 'string' && cell) [filled, length] = [filled + 1, length + cell.length];
  }
  return length / Math.max(1, filled);
}

/** Nothing, for nodes that are not documents. A long name alone, such as a paper's title, makes them so. */
export function proseOf({ attributes, nameAttribute }: Network): Prose | undefined {
  const long = attributes.filter((column) => meanLength(column) >= LEAST_PROSE_LENGTH);
  if (long.length === 0) return undefined;
  return { passages: long.filter(({ name }) => name !== nameAttribute) };
}

export function factsOf(columns: readonly Attribute[], node: number): Fact[] {
  return columns.map((column) => ({ name: column.name, text: attributeText(column, node) })).filter(({ text }) => text);
}
