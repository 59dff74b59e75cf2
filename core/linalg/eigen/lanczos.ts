import { SondeError } from '../../errors';
import { unmonitored, type Monitor } from '../../monitor';
import { createRandom, type Random } from '../../random';
import { addScaled, dot, scale } from '../vectors';
import { projectOut, randomDirection, rotateInPlace, type Basis } from './basis';
import { symmetricEigenpairs, type Eigenpairs } from './dense';

/** A symmetric positive semidefinite matrix, known by what it does. `apply` returns a new vector. */
export interface Operator {
  readonly size: number;
  apply(x: Float64Array): Float64Array;
}

export interface LanczosOptions {
  /** Orthonormal eigenvectors to leave out. */
  readonly without?: Basis;
  /** The largest residual, relative to the eigenvalue. */
  readonly tolerance?: number;
  /** Draws the starting vectors. The default is a fixed stream, so that a result depends on no seed. */
  readonly random?: Random;
  readonly monitor?: Monitor;
}

const TOLERANCE = 1e-10;
/** Enough to tell whether an eigenvalue was passed over. */
const PROBE_TOLERANCE = 1e-4;
/** Relative to the operator's norm, what rounding leaves of a vector that should vanish. */
const ROUNDING = 1e-14;
const SPARE_COLUMNS = 24;
const MOST_RESTARTS = 2000;

/**
 * The `count` largest eigenpairs, descending, each repeated eigenvalue as often as it occurs.
 *
 * One Krylov space holds one vector of each eigenspace, and grids and twin nodes repeat eigenvalues. So the search
 * goes on at right angles to all that was found, until nothing there beats the last of the pairs.
 */
export function largestEigenpairs(operator: Operator, count: number, options: LanczosOptions = {}): Eigenpairs {
  const { without = [], random = createRandom(0) } = options;
  let found = thickRestartLanczos(operator, count, { ...options, random });
  const room = operator.size - without.length - count;
  for (let wanted = 4; room > 0 && count > 1; wanted *= 2) {
    const rest = { ...options, random, without: [...without, ...found.vectors] };
    const last = found.values[count - 1];
    const probe = thickRestartLanczos(operator, 1, { ...rest, tolerance: PROBE_TOLERANCE });
    if (probe.values[0] <= last * (1 + 1e-8) + ROUNDING * found.values[0]) break;
    found = largestOf(found, thickRestartLanczos(operator, Math.min(wanted, count, room), rest), count);
  }
  return found;
}

function largestOf(first: Eigenpairs, second: Eigenpairs, count: number): Eigenpairs {
  const values = [...first.values, ...second.values];
  const vectors = [...first.vectors, ...second.vectors];
  const kept = [...values.keys()].sort((a, b) => values[b] - values[a]).slice(0, count);
  return { values: kept.map((k) => values[k]), vectors: kept.map((k) => vectors[k]) };
}

/**
 * Lanczos with full reorthogonalisation and thick restarts (Wu and Simon, 2000). It keeps A V = V T + β v eᵀ for an
 * orthonormal V, so that an eigenpair (θ, y) of T gives the pair (θ, V y) with residual |β y_last|.
 */
function thickRestartLanczos(
  operator: Operator,
  count: number,
  options: LanczosOptions & { random: Random },
): Eigenpairs {
  const { without = [], tolerance = TOLERANCE, random, monitor = unmonitored } = options;
  const dimension = operator.size - without.length;
  const capacity = Math.min(dimension, 2 * count + SPARE_COLUMNS);
  const stepsBetweenChecks = Math.ceil(count / 5);
  const projected = Array.from({ length: capacity }, () => new Float64Array(capacity));
  let basis: Float64Array[] = [];
  let next = randomDirection(operator.size, without, random);
  let norm = 0;

  for (let restarts = 0; restarts < MOST_RESTARTS;) {
    monitor.checkpoint();
    const last = basis.push(next) - 1;
    next = operator.apply(next);
    const { column, beta } = orthogonalize(next, basis, without);
    column.forEach((entry, k) => (projected[k][last] = projected[last][k] = entry));
    norm = Math.max(norm, column[last]);

    const full = basis.length === capacity;
    let kept: Eigenpairs | undefined;
    if (full || (basis.length >= count && basis.length % stepsBetweenChecks === 0)) {
      const ritz = symmetricEigenpairs(projected.slice(0, last + 1).map((row) => row.subarray(0, last + 1)));
      const wanted = leading(ritz, count);
      const converged = wanted.values.every(
        (value, k) => Math.abs(beta * wanted.vectors[k][last]) <= tolerance * value + ROUNDING * norm,
      );
      if (converged || basis.length === dimension) {
        return { values: wanted.values, vectors: rotateInPlace(basis, wanted.vectors, monitor) };
      }
      if (full) kept = leading(ritz, count + Math.floor((capacity - count) / 3));
    }

    if (beta > ROUNDING * norm) scale(next, 1 / beta);
    else next = randomDirection(operator.size, [...without, ...basis], random);

    if (kept) {
      basis = rotateInPlace(basis, kept.vectors, monitor);
      kept.values.forEach((value, k) => (projected[k].fill(0)[k] = value));
      restarts++;
    }
  }
  throw new SondeError(
    'ill-posed',
    "The graph's frequencies lie too close together to tell apart. Use another method.",
  );
}

function leading({ values, vectors }: Eigenpairs, count: number): Eigenpairs {
  return { values: values.slice(-count).reverse(), vectors: vectors.slice(-count).reverse() };
}

/**
 * Leaves x at right angles to both sets, and returns its coordinates in `basis` with the length that remains. The
 * last two columns take nearly all, so they go first; a full pass is repeated only when it cancelled much itself.
 */
function orthogonalize(x: Float64Array, basis: Basis, without: Basis): { column: Float64Array; beta: number } {
  const column = new Float64Array(basis.length);
  const recent = basis.slice(-2);
  column.set(projectOut(recent, x), basis.length - recent.length);
  const all = [...basis, ...without];
  let beta = Math.sqrt(dot(x, x));
  for (let pass = 0, before = Infinity; pass < 3 && beta < before / Math.SQRT2; pass++) {
    addScaled(column, 1, projectOut(all, x));
    before = beta;
    beta = Math.sqrt(dot(x, x));
  }
  return { column, beta };
}
