import { BLOCK } from '../kernels/constants';
import { NANOSECONDS, type Forecast } from '../timing';
import { ROOT_STAGE, type DenseRoot } from './dense-root';
import type { Symbolic } from './symbolic';

export const STAGES = {
  factor: 'Factoring the model',
  tangent: 'Weighing each node',
  inverse: 'Finding the variances',
};

/** A plan's factor, tangent and inverse take the operations of this many factors. */
export const FACTORS_A_PLAN = 9;

export function factoringSeconds(flops: number): number {
  return (NANOSECONDS.flop * flops) / 1e9;
}

/** Of one column among a block of them. */
export function solvingSeconds(entries: number, size: number): number {
  return (2 * (NANOSECONDS.blockEntry * entries + NANOSECONDS.blockNode * size)) / BLOCK / 1e9;
}

/** With the `root` that is passed over, if one is. */
export function factorForecast({ flops, entries, order }: Symbolic, root: DenseRoot | undefined): Forecast {
  const sweep = factoringSeconds(flops);
  const stages: Forecast['stages'] = root
    ? [
        [STAGES.inverse, 2 * sweep],
        [ROOT_STAGE, root.nanoseconds / 1e9],
      ]
    : [
        [STAGES.tangent, 2 * sweep],
        [STAGES.inverse, 6 * sweep],
      ];
  return { stages, pick: (NANOSECONDS.pickEntry * entries + NANOSECONDS.pickNode * order.length) / 1e9 };
}
