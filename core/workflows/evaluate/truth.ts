import { SondeError } from '../../errors';
import { goals, type GoalId } from '../../goals';
import { attributeText, indexOfName, requireAttribute, type Attribute, type Network } from '../../graph/network';
import { listSome, quote } from '../../wording';
import type { Truth } from './trial-types';

/** A column with more different entries than this holds names or measurements. */
export const MOST_CLASSES = 1000;
const MOST_LISTED = 20;

let collator: Intl.Collator | undefined;

/** "class 2" comes before "class 10". */
export function byName(a: string, b: string): number {
  return (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);
}

export function truthFromColumn(network: Network, column: string, goal: GoalId): Truth {
  const { ids } = network;
  const attribute = requireAttribute(network, column);
  if (goals[goal].numeric) return { labels: numbersOf(attribute, ids), classes: [] };
  return truthFromNames(
    ids.map((_, node) => attributeText(attribute, node).trim()),
    `The column "${attribute.name}"`,
  );
}

function numbersOf({ name, kind, values }: Attribute, ids: readonly string[]): Float64Array {
  if (kind === 'number') return values;
  return Float64Array.from(values, (text, node) => {
    if (text.trim() === '') return NaN;
    if (Number.isFinite(Number(text))) return Number(text);
    throw new SondeError(
      'invalid-input',
      `The column "${name}" holds "${text}" for the node "${ids[node]}", which is no number. ` +
        'Choose a column of numbers, or the goal "classes".',
    );
  });
}

/** From each node's class, empty where it is not known. */
export function truthFromNames(names: readonly string[], source: string): Truth {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== '') counts.set(name, (counts.get(name) ?? 0) + 1);
  if (counts.size > MOST_CLASSES) {
    throw new SondeError(
      'invalid-input',
      `${source} has ${counts.size} different entries, too many to be classes (at most ${MOST_CLASSES}). ` +
        'Choose another column, or the goal "values".',
    );
  }
  // By name, not by size: methods break ties by a class's index, which must tell them nothing.
  const classes = [...counts.keys()].sort(byName);
  const indices = new Map(classes.map((name, index) => [name, index]));
  return { classes, labels: Float64Array.from(names, (name) => indices.get(name) ?? NaN) };
}

export function positiveIndex({ classes }: Truth, name: string | undefined): number {
  if (name === undefined) {
    throw new SondeError(
      'invalid-input',
      `Say which class counts as positive: one of ${listSome(classes, MOST_LISTED, quote)}.`,
    );
  }
  const byName = indexOfName(classes, name);
  const index = byName >= 0 || name.trim() === '' ? byName : classes.findIndex((own) => Number(own) === Number(name));
  if (index >= 0) return index;
  throw new SondeError(
    'invalid-input',
    `No node has the class "${name}". The classes are ${listSome(classes, MOST_LISTED, quote)}.`,
  );
}
