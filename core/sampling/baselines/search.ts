import * as z from 'zod';
import { parameter } from '../../parameters';
import type { SamplingContext } from '../sequential';

export const prevalenceParameter = parameter(z.number().gt(0).lt(1).default(0.05), {
  title: 'Expected share of positives (π)',
  description: 'The chance that a node is positive while nothing is known about its surroundings.',
});

/** An answer that is still out counts as a miss, which spreads a plan made ahead over several leads. */
export function isPositive({ positiveClass }: SamplingContext, label: number | undefined): boolean {
  return label !== undefined && label === positiveClass;
}
