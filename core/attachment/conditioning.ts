import { addScaled } from '../linalg/vectors';
import { combine, type Columns } from './filter';
import { bestRidge, scaleOf, type Regression } from './ridge';

/** The features that one kind of evidence gives, a row for each arrival. */
export interface Block {
  /** One set of columns, or one for each precision β. */
  readonly variants: readonly Columns[];
  /** θ₀: the coefficients to use if training could tell nothing. */
  readonly prior: readonly number[];
}

/** A block whose first column is a prediction in itself. */
export function leadingBlock(variants: readonly Columns[]): Block {
  return { variants, prior: variants[0].map((_, column) => (column === 0 ? 1 : 0)) };
}

/** ŷ = c + uᵀθ, for u = [s, blocks]. */
export interface Conditioned extends Regression {
  /** s, the constant column. */
  readonly scale: number;
  readonly precision: number;
}

export interface ConditionedFit extends Conditioned {
  /** By leave-one-out. */
  readonly errors: Float64Array;
}

/** Fits θ at the precision with the least leave-one-out error. */
export function fitConditioned(blocks: readonly Block[], actual: Float64Array, centre: Float64Array): ConditionedFit {
  const y = actual.slice();
  addScaled(y, -1, centre);
  const scale = scaleOf(y);
  const prior = [0, ...blocks.flatMap((block) => block.prior.map((start) => start / blocks.length))];
  const length = Math.max(...blocks.map(({ variants }) => variants.length));
  const constant = new Float64Array(y.length).fill(scale);
  const designs = Array.from({ length }, (_, precision) => [constant, ...columnsAt(blocks, precision)]);
  const { design, ...fit } = bestRidge(designs, y, prior);
  return { ...fit, scale, precision: design };
}

export function predictConditioned(fit: Conditioned, blocks: readonly Block[], centre: Float64Array): Float64Array {
  return combine([centre, ...designOf(blocks, fit)], [1, ...fit.theta]);
}

export function designOf(blocks: readonly Block[], fit: Pick<Conditioned, 'scale' | 'precision'>): Columns {
  const columns = columnsAt(blocks, fit.precision);
  return [new Float64Array(columns[0].length).fill(fit.scale), ...columns];
}

function columnsAt(blocks: readonly Block[], precision: number): Columns {
  return blocks.flatMap(({ variants }) => variants[variants.length > 1 ? precision : 0]);
}
