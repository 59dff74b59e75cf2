import { looksNumeric } from '../numbers';

export type LabelKind = 'values' | 'classes';

const MOST_CODES = 100;
/** A number as a spreadsheet formats it, or with its unit. */
const QUANTITY = /^-?(?:\p{Sc} ?-?\d[\d.,]*|\d[\d.,]* ?(?:[%\p{Sc}]|°[CF]|[kcm]?[gml]))$/u;

/** What labels look like. `codes` are whole numbers that repeat as the numbers of classes do, and may be either. */
export function kindOfLabels(labels: readonly string[]): LabelKind | 'codes' {
  const distinct = [...new Set(labels)];
  // Measurements seldom repeat. Reading them as values asks for bare numbers, where classes would be nonsense.
  if (2 * distinct.length > labels.length && distinct.length > 2 && distinct.every((label) => QUANTITY.test(label)))
    return 'values';
  // A few words among many numbers are slips, which reading them as values will name.
  if (2 * distinct.filter(looksNumeric).length <= distinct.length && distinct.length > 0) return 'classes';
  // Reading a postcode such as 01234 as a number would lose a digit.
  if (distinct.some((label) => /^0\d+$/.test(label))) return 'classes';
  const areCodes = distinct.every((label) => /^\d+$/.test(label) && Number(label) < MOST_CODES);
  return areCodes && distinct.length > 1 && labels.length >= 2 * distinct.length ? 'codes' : 'values';
}
