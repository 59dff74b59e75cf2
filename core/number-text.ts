export type DecimalMark = 'point' | 'comma';

export const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const GROUPED = {
  point: /^[+-]?[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’]\d{3})+)(?:\.\d*)?$/,
  comma: /^[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ '’]\d{3})+)(?:,\d*)?$/,
};
const LONGEST_NUMBER = 400;

/** The number that all of the text stands for, or NaN. Thousands may be grouped, and digits may be full-width. */
export function parseNumber(text: string, mark: DecimalMark = 'point'): number {
  if (mark === 'point' && PLAIN_NUMBER.test(text)) return Number(text);
  if (text.length > LONGEST_NUMBER || /[a-df-z]/i.test(text)) return NaN;
  let digits = text.normalize('NFKC').replace('−', '-');
  if (/[²³¹⁰-⁹①-⑳]/.test(text)) return NaN; // NFKC would turn 10² into 102
  if (GROUPED[mark].test(digits)) digits = digits.replace(mark === 'point' ? /[, '’]/g : /[. '’]/g, '');
  if (mark === 'comma') digits = digits.includes('.') ? '' : digits.replace(',', '.');
  return PLAIN_NUMBER.test(digits) ? Number(digits) : NaN;
}

/** Without the sign of a currency before or after the number: "$50", "-€3", "12 £". */
export function withoutCurrency(text: string): string {
  return text.replace(/^([+−-]?)\p{Sc}\s*|\s*\p{Sc}$/u, '$1');
}
