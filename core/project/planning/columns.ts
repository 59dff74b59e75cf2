import { SondeError } from '../../errors';
import { attributeText, requireAttribute, type Attribute, type Network } from '../../graph/network';
import { looksNumeric, provenMark } from '../../formats/numbers';
import { parseNumber, withoutCurrency } from '../../number-text';

const YES = /^(1|yes|y|true|t|x)$/i;
const NO = /^(|0|no|n|false|f)$/i;

/** Splits "COLUMN=VALUE". Either part may hold "=" itself, so the longest column name that fits is the one meant. */
export function parseCondition(
  { attributes }: Pick<Network, 'attributes'>,
  condition: string,
): { column: string; value?: string } {
  const fitting = attributes.map(({ name }) => name).filter((name) => `${condition}=`.startsWith(`${name}=`));
  const column = fitting.sort((a, b) => b.length - a.length)[0] ?? condition.split('=')[0].trim();
  if (column === condition.trim()) return { column };
  return { column, value: condition.slice(condition.indexOf('=', column.length) + 1).trim() };
}

/**
 * The nodes that meet a condition, ascending. A column alone must be one of yes and no. A value that no node has is
 * taken for a slip, and refused.
 */
export function nodesWhere(network: Network, condition: string): number[] {
  const { column, value } = parseCondition(network, condition);
  const attribute = requireAttribute(network, column);
  const refuse = (fault: string): never => {
    throw new SondeError('invalid-input', `${fault} Its values include: ${distinctValues(attribute, 8).join(', ')}.`);
  };
  const isYes = (text: string): boolean =>
    !NO.test(text) &&
    (YES.test(text) ||
      refuse(`The column "${column}" is not one of yes and no. Say which value is meant, as ${column}=VALUE.`));
  const wanted = attribute.kind === 'number' && value ? String(Number(value)) : value;
  const nodes: number[] = [];
  for (let node = 0; node < network.ids.length; node++) {
    const text = attributeText(attribute, node).trim();
    if (wanted === undefined ? isYes(text) : text === wanted) nodes.push(node);
  }
  return nodes.length > 0 || value === undefined ? nodes : refuse(`No node has "${value}" in the column "${column}".`);
}

/** The first `limit` different values that are not empty. */
function distinctValues(attribute: Attribute, limit: number): string[] {
  const found = new Set<string>();
  const seen = new Set<string | number>();
  for (let node = 0; node < attribute.values.length && found.size < limit; node++) {
    if (seen.has(attribute.values[node])) continue;
    seen.add(attribute.values[node]);
    const text = attributeText(attribute, node).trim();
    if (text) found.add(text);
  }
  return [...found];
}

/** Numbers, or text that is mostly sums of money, such as "$50". The cells that are not are named when they matter. */
export function holdsAmounts(attribute: Attribute): boolean {
  if (attribute.kind === 'number') return true;
  const sample = distinctValues(attribute, 50);
  return sample.filter((text) => looksNumeric(withoutCurrency(text))).length > sample.length / 2;
}

function amountsOf({ name, kind, values }: Attribute): ArrayLike<number> {
  if (kind === 'number') return values;
  const signs = new Set(values.flatMap((text) => text.match(/\p{Sc}/u) ?? []));
  if (signs.size > 1) {
    throw new SondeError(
      'invalid-input',
      `The column "${name}" mixes ${[...signs].join(' and ')}. Give it in one currency.`,
    );
  }
  const digits = values.map((text) => withoutCurrency(text.trim()));
  const mark = provenMark(digits);
  return digits.map((text) => parseNumber(text, mark));
}

interface NumberRule {
  /** Completes "Node 7 has … as its": "cost". */
  meaning: string;
  zeroAllowed?: boolean;
  /** Whether the node's number is used. Those that are not may be anything, and come back as 1. */
  matters(node: number): boolean;
}

/** A column of positive numbers. A gap or a bad value is refused, since any stand-in for it would change the plan. */
export function positiveColumn(network: Network, name: string, rule: NumberRule): Float64Array {
  const attribute = requireAttribute(network, name);
  const amounts = amountsOf(attribute);
  return new Float64Array(network.ids.length).map((_, node) => {
    const value = amounts[node];
    if (Number.isFinite(value) && (value > 0 || (value === 0 && rule.zeroAllowed))) return value;
    if (!rule.matters(node)) return 1;
    const text = attributeText(attribute, node);
    throw new SondeError(
      'invalid-input',
      `Node "${network.ids[node]}" has ${text ? `"${text}"` : 'nothing'} as its ${rule.meaning} in the column "${name}". ` +
        `Give it a number ${rule.zeroAllowed ? 'of 0 or more' : 'above 0, or forbid it'}.`,
    );
  });
}
