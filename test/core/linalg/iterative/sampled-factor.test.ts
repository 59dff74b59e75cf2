import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import { conjugateGradients } from '../../../../core/linalg/iterative/conjugate-gradients';
import { balanceOf } from '../../../../core/linalg/iterative/probes';
import { sampleFactor } from '../../../../core/linalg/iterative/sampled-factor';
import { apply, uploadSystem } from '../../../../core/linalg/iterative/system';
import { ownTriangle } from '../../../../core/linalg/iterative/triangle';
import { nodeObservation } from '../../../../core/model/measurements';
import { createModel } from '../../../../core/model/model';
import { modelSettings } from '../../../../core/model/settings';
import { unmonitored } from '../../../../core/monitor';
import { createRandom } from '../../../../core/random';
import { startEngine } from '../../../../main/worker/kernel-engine';
import { engine } from '../../../support/engine';
import { relativeError, smallGraphs, toGraph } from '../../../support/models';

/** Solves A x = A · known with the sampled factor, after observations that the factor was made without. */
function solveKnown(graph, settings, observed) {
  using model = createModel(engine, graph, modelSettings.parse(settings));
  const plain = uploadSystem(engine, model.precision, { triangle: ownTriangle(model.precision) });
  const factor = sampleFactor(engine, model.precision, balanceOf(plain, unmonitored), unmonitored);
  const outerProducts = observed.map((node) => ({ vector: nodeObservation(node, 1).row, weight: 100 }));
  const system = { ...uploadSystem(engine, model.precision, factor), outerProducts };
  const known = Float64Array.from({ length: model.size }, createRandom(1));
  const [x] = apply(system, [known]);
  const iterations = conjugateGradients(system, [x], { tolerance: 1e-11 }, unmonitored);
  for (const { entries } of [plain, system]) entries[Symbol.dispose]();
  return { error: Math.max(...x.map((value, node) => Math.abs(value - known[node]))), iterations };
}

test('it solves on any graph, with components, isolated nodes and uneven weights', () => {
  fc.assert(
    fc.property(smallGraphs(), fc.constantFrom('laplacian', 'normalized'), fc.boolean(), (graph, prior, observed) => {
      expect(solveKnown(toGraph(graph), { prior }, observed ? [0] : []).error).toBeLessThan(1e-6);
    }),
  );
});

test.each(['laplacian', 'normalized'])('iterations hardly grow with a mesh or its observations: %s', (prior) => {
  for (const side of [30, 120]) {
    const observed = Array.from({ length: side }, (_, pick) => (pick * 7919) % side ** 2);
    for (const some of [[], observed]) {
      const { error, iterations } = solveKnown(gridGraph(side, side), { prior }, some);
      expect(error).toBeLessThan(1e-6);
      expect(iterations).toBeLessThan(55);
    }
  }
});

test('a long mesh takes it by itself, and agrees with the direct solver', () => {
  const estimating = Object.assign(startEngine({ threads: 1 }), { neverFactor: true });
  const [direct, iterative] = [engine, estimating].map((which) => {
    using model = createModel(which, gridGraph(4, 1000), modelSettings.parse({}));
    using solver = model.posterior([nodeObservation(17, 0.01)]);
    const x = new Float64Array(model.size).fill(1);
    solver.solve([x]);
    return { x, sampled: solver.system?.balance !== undefined };
  });
  expect(iterative.sampled).toBe(true);
  expect(relativeError(iterative.x, direct.x)).toBeLessThan(1e-7);
});
