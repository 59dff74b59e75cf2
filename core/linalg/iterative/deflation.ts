import type { Monitor } from '../../monitor';
import type { Random } from '../../random';
import { fromRows, rowsOf, transposed, type Dense } from '../dense';
import { addTimes, transposedTimes } from '../products';
import { addScaled, dot, scale } from '../vectors';
import { conjugateGradients } from './conjugate-gradients';
import { signProbes } from './probes';
import { apply, type System } from './system';

/** Any directions give unbiased estimates, so these need only be near the best ones. */
const TOLERANCE = 1e-4;

/**
 * The directions of the largest variance, such as the overall level, which would drown any sample: Σ = Σ̃ + CCᵀ,
 * with CᵀAC = I. They are treated exactly and only Σ̃ is sampled.
 */
export class Deflation {
  /** C, BLOCK columns wide. On a graph of few nodes some are zero. */
  readonly directions: Dense;
  /** AC */
  readonly images: Dense;

  constructor(
    private readonly system: System,
    random: Random,
    monitor: Monitor,
  ) {
    const columns = rowsOf(transposed(signProbes(new Float64Array(system.matrix.diagonal.length).fill(1), random)));
    columns[0].fill(1);
    const round = (): Float64Array[] => {
      conjugateGradients(system, columns, { tolerance: TOLERANCE }, monitor);
      return this.orthonormalise(columns, monitor);
    };
    round();
    this.images = transposed(fromRows(round()));
    this.directions = transposed(fromRows(columns));
  }

  /** Changes B so that ΣB becomes Σ̃B. */
  project(b: Dense): void {
    const { engine } = this.system;
    const shares = transposedTimes(engine, this.directions, b);
    scale(shares.values, -1);
    addTimes(engine, b, this.images, shares);
  }

  /** Gram–Schmidt under A, twice over. Returns each column's image. */
  private orthonormalise(columns: readonly Float64Array[], monitor: Monitor): Float64Array[] {
    const images = apply(this.system, columns);
    columns.forEach((c, at) => {
      monitor.checkpoint();
      const image = images[at];
      const before = dot(c, image);
      for (let step = 0; step < 2 * at; step++) {
        const share = dot(images[step % at], c);
        addScaled(c, -share, columns[step % at]);
        addScaled(image, -share, images[step % at]);
      }
      const energy = dot(c, image);
      for (const vector of [c, image]) scale(vector, energy > 1e-13 * before ? 1 / Math.sqrt(energy) : 0);
    });
    return images;
  }
}
