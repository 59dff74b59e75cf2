export interface NumberRules {
  integer?: boolean;
  min?: number;
  max?: number;
  /** Exclusive bounds. */
  above?: number;
  below?: number;
  /** An empty field is allowed, and means "unset". */
  optional?: boolean;
}

/** The number typed, or what is wrong with it. A comma is refused, since 1,500 could mean either of two numbers. */
export function readNumber(text: string, rules: NumberRules): { value?: number; error?: string } {
  const { integer, optional, min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = rules;
  if (text.trim() === '') return optional ? {} : { error: 'Enter a number.' };
  if (text.includes(',')) return { error: 'Write it without commas, as in 1500 or 0.5.' };
  const value = Number(text.replace('−', '-'));
  if (!Number.isFinite(value)) return { error: 'Enter a number.' };
  if (integer && !Number.isInteger(value)) return { error: 'Enter a whole number.' };
  if (value <= above) return { error: `Must be above ${above}.` };
  if (value >= below) return { error: `Must be below ${below}.` };
  if (value < min) return { error: `Must be at least ${min}.` };
  if (value > max) return { error: `Must be at most ${max}.` };
  return { value };
}
