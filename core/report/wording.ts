import { formatCount, formatNumber } from '../numbers';
import { attributeText, type Network } from '../graph/network';
import { joinWords, listSome } from '../wording';
import { strong, type Text } from './blocks';

/** A name is cut short within a sentence, and in a table only where it would fill a good part of the page. */
const LONGEST_IN_SENTENCE = 48;
const LONGEST_IN_TABLE = 300;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export function clipped(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const characters = [...text.slice(0, 2 * longest + 2)];
  return characters.length <= longest ? text : `${characters.slice(0, longest - 1).join('')}…`;
}

/** The analyst's text on one line. Right-to-left text is isolated, or it would reorder the words and numbers beside it. */
function apart(text: string, longest: number): string {
  const line = clipped(text, longest).replace(/\s+/g, ' ');
  return RIGHT_TO_LEFT.test(line) ? `\u2068${line}\u2069` : line;
}

export function inSentence(text: string): string {
  return apart(text, LONGEST_IN_SENTENCE);
}

export function inTable(text: string): string {
  return apart(text, LONGEST_IN_TABLE);
}

export function quoted(text: string): string {
  return `“${inSentence(text)}”`;
}

/** Sets the quotation marks of a sentence that a terminal shows too. */
export function withCurlyQuotes(text: string): string {
  return text.replace(/"([^"]*)"/g, (_, name: string) => `“${apart(name, LONGEST_IN_TABLE)}”`);
}

/** "a, b and c", or "a, b and 7 others". */
export function listOf(names: readonly string[], shown: number): string {
  return names.length > shown ? listSome(names, shown, inSentence) : joinWords(names.map(inSentence));
}

/** "the column “a”", or "the columns “a”, “b” and 7 others". */
export function columnsText(names: readonly string[], shown: number): string {
  const list = names.length > shown ? listSome(names, shown, quoted) : joinWords(names.map(quoted));
  return `the ${names.length === 1 ? 'column' : 'columns'} ${list}`;
}

export function strongList(names: readonly string[]): Text {
  return names.flatMap((name, at) => [
    at === 0 ? '' : at < names.length - 1 ? ', ' : ' and ',
    strong(inSentence(name)),
  ]);
}

/** What people call a node, where that is not its id. */
export function givenName({ attributes, nameAttribute, ids }: Network, node: number | undefined): string | undefined {
  const names = attributes.find(({ name }) => name === nameAttribute);
  const name = names && node !== undefined ? attributeText(names, node) : '';
  return name && name !== ids[node!] ? name : undefined;
}

export function nodeName(network: Network, node: number): string {
  return givenName(network, node) ?? network.ids[node];
}

/** A column's or a legend's title, with the unit of its numbers. */
export function titleIn(title: string, unit?: string): string {
  return unit ? `${title} (${inSentence(unit)})` : title;
}

export function checks(count: number): string {
  return formatCount(count, 'check');
}

export function nodes(count: number): string {
  return formatCount(count, 'node');
}

/** A number with a true minus sign, and nothing for none. */
export function number(value: number, digits?: number): string;
export function number(value: number | null | undefined, digits?: number): string | undefined;
export function number(value: number | null | undefined, digits?: number): string | undefined {
  return value === undefined || value === null ? undefined : formatNumber(value, digits).replace(/^-/, '−');
}

/** A format with the same decimals for all of a column, enough to show its typical entry to that many digits. */
export function columnFormat(
  values: readonly (number | undefined)[],
  digits = 3,
): (value?: number) => string | undefined {
  const sizes = values.flatMap((value) => (value ? Math.abs(value) : [])).sort((a, b) => a - b);
  const decimals = Math.max(0, digits - 1 - Math.floor(Math.log10(sizes[sizes.length >> 1] ?? 1)));
  if (decimals > 7 || sizes.at(-1)! >= 1e12) return (value) => number(value, digits);
  const fixed = sizes.every(Number.isInteger) ? 0 : decimals;
  const format = new Intl.NumberFormat('en-US', {
    minimumFractionDigits: fixed,
    maximumFractionDigits: fixed,
    signDisplay: 'negative',
  });
  return (value) => (value === undefined ? undefined : format.format(value).replace('-', '−'));
}

/** An answer as it was given: a class, or a value with all its digits. */
export function answerText(label: number | string): string {
  return typeof label === 'number' ? String(label).replace(/^-/, '−') : inTable(label);
}

/** Sets true minus signs before the numbers in a text. */
export function withMinus(text: string): string {
  return text.replace(/(?<=^|[ (])-(?=\p{Sc}?\d)/gu, '−');
}
