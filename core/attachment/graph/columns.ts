import { timesOf } from '../../dates';
import { SondeError } from '../../errors';
import { attributeText, requireAttribute, type Attribute, type Network } from '../../graph/network';
import { isInformative } from '../attribute-columns';

const TIME_NAME = /(^|[^a-z])(time(stamp)?|date|order|arriv(ed|al)|joined|installed|created|added|opened)($|[^a-z])/i;
const PLACE_NAME = /^(x|y|z|lat(itude)?|lon(g(itude)?)?|lng|alt(itude)?|elevation|id)$/i;

export function numberColumn(network: Network, name: string): Float64Array {
  const column = requireAttribute(network, name);
  if (column.kind === 'number') return column.values;
  const node = column.values.findIndex((text) => text !== '' && !Number.isFinite(Number(text)));
  const example = node < 0 ? '' : `: node "${network.ids[node]}" has "${column.values[node]}"`;
  throw new SondeError(
    'invalid-input',
    `The column "${name}" does not hold numbers${example}. Choose a numeric column.`,
  );
}

/** Numbers that order the nodes, each of which must have a number or a date. */
export function timeColumn(network: Network, name: string, nodes: Int32Array): Float64Array {
  const column = requireAttribute(network, name);
  const times = timesIn(column);
  const node = nodes.find((own) => !Number.isFinite(times[own]));
  if (node === undefined) return times;
  const text = column.kind === 'text' ? column.values[node] : '';
  const problem = text ? `"${text}", which cannot be placed in time for certain,` : 'nothing';
  const wayOut = 'Give every node with a value a number or a date such as 2024-03-31, or choose no time column';
  throw new SondeError(
    'invalid-input',
    `Node "${network.ids[node]}" has ${problem} in the column "${name}". ${wayOut}.`,
  );
}

/** NaN where there is no time. */
function timesIn({ kind, values }: Attribute): Float64Array {
  return kind === 'number' ? values : timesOf(values);
}

export interface ColumnGuess {
  readonly value?: string;
  readonly time?: string;
  readonly attributes: string[];
}

/**
 * The likeliest roles of a node table's columns, for a form to start from. The value is a numeric column that has
 * gaps, which would be the newcomers, or else the last that is neither a place nor a time.
 */
export function guessColumns(network: Network, chosenValue?: string): ColumnGuess {
  const { attributes } = network;
  const measures = attributes.filter(
    ({ name, kind }) => kind === 'number' && !PLACE_NAME.test(name) && !TIME_NAME.test(name),
  );
  const value = chosenValue ?? (measures.findLast(({ values }) => values.some(Number.isNaN)) ?? measures.at(-1))?.name;
  const known = attributes.find(({ name }) => name === value)?.values ?? [];
  const time = attributes.find((column) => {
    if (column.name === value || !TIME_NAME.test(column.name)) return false;
    // Nodes without a time come last, which is fair to a few of them. A cell that is not a time is never guessed at.
    const times = timesIn(column);
    const valued = [...times.keys()].filter((node) => Number.isFinite(known[node]));
    const untimed = valued.filter((node) => !Number.isFinite(times[node]));
    return untimed.length <= valued.length / 5 && untimed.every((node) => attributeText(column, node) === '');
  })?.name;
  return { value, time, attributes: usefulAttributes(network, [value, time]) };
}

/** The columns that could describe a newcomer, apart from those named. */
export function usefulAttributes(
  { attributes, nameAttribute }: Network,
  apart: readonly (string | undefined)[],
): string[] {
  const others = attributes.filter(({ name }) => name !== nameAttribute && !apart.includes(name));
  return others.filter(isInformative).map(({ name }) => name);
}
