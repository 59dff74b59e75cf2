import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import { addScaled, dot, scale } from '../vectors';
import { addCombination, coordinates, projectOut, randomDirection, rotateInPlace } from './basis';
import { symmetricEigenpairs } from './dense';
import type { Operator } from './lanczos';

const CAPACITY = 48;
const KEPT_AT_RESTART = 32;
/** Still unsettled by then, the vector mixes eigenvalues so close that either will do. */
const MOST_STEPS = 500;

export interface Leading {
  readonly value: number;
  readonly vector: Float64Array;
}

/**
 * Follows the leading eigenpair of an operator A that loses one ccᵀ after another (Davidson's method). It keeps an
 * orthonormal V with its image AV and with VᵀAV, all of which take such a loss without a product with A. The next
 * leading vector is mostly within V already, so a few products finish it, where Lanczos would start from nothing.
 */
export class LeadingEigenpair {
  private basis: Float64Array[] = [];
  private images: Float64Array[] = [];
  private readonly projected = Array.from({ length: CAPACITY }, () => new Float64Array(CAPACITY));

  constructor(
    private readonly operator: Operator,
    private readonly monitor: Monitor,
  ) {
    this.expand(randomDirection(operator.size, [], createRandom(0)));
  }

  /** Improves the pair until its residual is within `tolerance` of the eigenvalue. */
  find(tolerance: number): Leading {
    const { size } = this.operator;
    for (let steps = 0; ; steps++) {
      this.monitor.checkpoint();
      const width = this.basis.length;
      const ritz = symmetricEigenpairs(this.projected.slice(0, width).map((row) => row.subarray(0, width)));
      const value = ritz.values[width - 1];
      const image = addCombination(new Float64Array(size), 1, this.images, ritz.vectors[width - 1]);
      const residual = image.slice();
      addCombination(residual, -value, this.basis, ritz.vectors[width - 1]);
      // Without rounding, no part of the residual would lie within V. So that part says how far it can fall.
      const noise = Math.hypot(...projectOut(this.basis, residual));
      const length = Math.sqrt(dot(residual, residual));
      if (width === size || steps === MOST_STEPS || !(length > tolerance * Math.abs(value) + noise)) {
        scale(image, 1 / value);
        return { value, vector: image };
      }
      if (width === CAPACITY) this.restart(ritz.values.slice(-KEPT_AT_RESTART), ritz.vectors.slice(-KEPT_AT_RESTART));
      scale(residual, 1 / length);
      this.expand(residual);
    }
  }

  /** To be called once the operator has lost ccᵀ. */
  downdate(c: Float64Array): void {
    const shares = coordinates(this.basis, c);
    this.images.forEach((image, k) => {
      addScaled(image, -shares[k], c);
      addScaled(this.projected[k].subarray(0, shares.length), -shares[k], shares);
    });
  }

  private expand(direction: Float64Array): void {
    const last = this.basis.push(direction) - 1;
    this.images.push(this.operator.apply(direction));
    coordinates(this.basis, this.images[last]).forEach((entry, k) => {
      this.projected[k][last] = this.projected[last][k] = entry;
    });
  }

  private restart(values: readonly number[], vectors: readonly Float64Array[]): void {
    this.basis = rotateInPlace(this.basis, vectors, this.monitor);
    this.images = rotateInPlace(this.images, vectors, this.monitor);
    values.forEach((value, k) => (this.projected[k].fill(0)[k] = value));
  }
}
