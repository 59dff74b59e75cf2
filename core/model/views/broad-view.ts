import { rowsOf, standardise, transposed, type Dense } from '../../linalg/dense';
import { SHORT_PATIENCE_SECONDS } from '../../linalg/factorize';
import { orthonormal, randomMatrix } from '../../linalg/principal-components';
import type { Monitor } from '../../monitor';
import type { Model } from '../model';
import { ContrastField } from './field';
import { featureView, type View } from './view';

/**
 * The field's covariance squared, which is smooth where the field is rough and so can carry a slope across a mesh. Its
 * few leading directions Q hold nearly all of it: Σ² ≈ (ΣQ)(ΣQ)ᵀ, with Q from a random sketch of Σ.
 */
export function broadView(model: Model, rank: number, usualWeight: number, monitor: Monitor): View {
  const { engine, size } = model;
  using field = new ContrastField(model, 0, { patience: SHORT_PATIENCE_SECONDS });
  const spread = (matrix: Dense): Dense => {
    const columns = transposed(matrix);
    field.apply(rowsOf(columns), monitor);
    return transposed(columns);
  };
  const features = standardise(spread(orthonormal(engine, spread(randomMatrix(size, rank)))));
  return featureView(engine, { kind: 'broad', title: 'the position in the graph', usualWeight }, features);
}
