import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import type { Engine } from '../engine';
import { BLOCK } from '../kernels/constants';
import { hasNoPositiveLinks, multiply, type SymmetricMatrix } from '../sparse';
import { conjugateGradients } from './conjugate-gradients';
import { balanceOf, signProbes } from './probes';
import { sampleFactor } from './sampled-factor';
import { uploadSystem, type Preconditioner } from './system';
import { inOrder, ownTriangle } from './triangle';

/** A step with the sampled factor costs about three plain ones, and a dozen of them reach this tolerance. */
const TRIAL = { tolerance: 1e-3, giveUpAfter: 36 };

const made = new WeakMap<SymmetricMatrix, Preconditioner>();

/**
 * On a well-connected graph the matrix's own triangle is enough, with A⁻¹1 as the level. Meshes and nearest-neighbour graphs get a
 * sampled factor, which keeps the iterations from growing with their diameter.
 */
export function preconditionerOf(engine: Engine, matrix: SymmetricMatrix, monitor: Monitor): Preconditioner {
  if (!made.has(matrix)) made.set(matrix, choose(engine, matrix, monitor));
  return made.get(matrix)!;
}

function choose(engine: Engine, matrix: SymmetricMatrix, monitor: Monitor): Preconditioner {
  monitor.progress('Preparing the solver', 0);
  const triangle = ownTriangle(matrix);
  const plain = uploadSystem(engine, matrix, { triangle });
  try {
    const probes = signProbes(matrix.diagonal.map(Math.sqrt), createRandom(0));
    const level = new Float64Array(probes.rows);
    for (let node = 0; node < level.length; node++) probes.values[node * BLOCK] = 1;
    const isQuick = conjugateGradients(plain, probes, TRIAL, monitor) < TRIAL.giveUpAfter;
    if (!isQuick && hasNoPositiveLinks(matrix)) return sampleFactor(engine, matrix, balanceOf(plain, monitor), monitor);
    for (let node = 0; node < level.length; node++) level[node] = probes.values[node * BLOCK];
    return { triangle, level: { values: level, pulls: multiply(triangle.later, inOrder(level, triangle.order)) } };
  } finally {
    plain.entries[Symbol.dispose]();
  }
}
