import { parseNumber, withoutCurrency } from '../../core/number-text';

export interface NumberRules {
  integer?: boolean;
  min?: number;
  max?: number;
  /** Exclusive bounds. */
  above?: number;
  below?: number;
  /** An empty field is allowed, and means "unset". */
  optional?: boolean;
  /** "50%" is 0.5. */
  percent?: boolean;
  /** The entry is gone before the analyst could see how it was read, so one with two readings is refused. */
  unambiguous?: boolean;
}

/** The number typed, or what is wrong with it. A comma that can group thousands does, as it does all over the window. */
export function readNumber(text: string, rules: NumberRules): { value?: number; error?: string } {
  const { integer, optional, min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = rules;
  if (text.trim() === '') return optional ? {} : { error: 'Enter a number.' };
  const isPercent = rules.percent && text.trim().endsWith('%');
  const digits = withoutCurrency(isPercent ? text.trim().slice(0, -1).trim() : text.trim());
  const [read, otherwise] = [parseNumber(digits), parseNumber(digits, 'comma')].filter(Number.isFinite);
  if (read === undefined) return { error: 'Enter a number.' };
  if (rules.unambiguous && otherwise !== undefined && digits.includes(',')) {
    return { error: `That could be ${read} or ${otherwise}. Write it without commas.` };
  }
  const value = isPercent ? read / 100 : read;
  if (integer && !Number.isInteger(value)) return { error: 'Enter a whole number.' };
  if (value <= above) return { error: `Must be above ${above}.` };
  if (value >= below) return { error: `Must be below ${below}.` };
  if (value < min) return { error: `Must be at least ${min}.` };
  if (value > max) return { error: `Must be at most ${max}.` };
  return { value };
}
