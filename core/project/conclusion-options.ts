import * as z from 'zod';
import { parameter } from '../parameters';

/** What the answers are of, and what the analyst wants to be able to claim. */
export const conclusionOptions = z.object({
  quantity: parameter(z.string().trim().max(80).optional(), {
    title: 'Quantity',
    description: 'What the values are, such as zinc. Unset, the name of the column that they came from.',
  }),
  unit: parameter(z.string().trim().max(24).optional(), {
    title: 'Unit',
    description: 'The unit of the values, such as ppm.',
  }),
  above: parameter(z.number().optional(), {
    title: 'Limit',
    description: "For values: also give each node's chance of being above this, and how many are.",
  }),
  recall: parameter(z.number().min(0.5).max(1).default(0.95), {
    title: 'Wanted recall',
    description: 'The share of all positives that a search must have found before it may stop.',
  }),
  confidence: parameter(z.number().min(0.8).max(0.999).default(0.95), {
    title: 'Confidence',
    description: 'How sure the test of recall must be.',
  }),
  inOrder: parameter(z.boolean().default(false), {
    title: 'Files are in the order of checking',
    description:
      'Imported answers are the checks of a search, row by row. Otherwise the first file holds cases that were known beforehand, and each later one counts as a whole.',
  }),
});
export type ConclusionOptions = z.output<typeof conclusionOptions>;

const SAYS_NOTHING = /^(labels?|values?|answers?|truth|readings?|results?|measurements?|y|z|column \d+)$/i;

/** The quantity and unit that a column's name tells, as in "zinc (ppm)". */
export function measureNamed(column: string): Pick<ConclusionOptions, 'quantity' | 'unit'> | undefined {
  const [, quantity, unit] = /^(.{1,80}?)\s*(?:[([]([^()[\]]{1,24})[)\]])?$/.exec(column.trim()) ?? [];
  if (!quantity || SAYS_NOTHING.test(quantity)) return unit ? { unit } : undefined;
  return unit ? { quantity, unit } : { quantity };
}
