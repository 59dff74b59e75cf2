import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { goalIds } from '../../../core/goals';
import { graphFromEnds } from '../../../core/graph/generators';
import { edgesOf, graphFromEdges } from '../../../core/graph/graph';
import { createRandom } from '../../../core/random';
import { samplerFor, samplers } from '../../../core/goals/samplers';
import { engine } from '../../support/engine';
import {
  findSampler,
  modelOf,
  others,
  randomGraph,
  randomLabels,
  range,
  run,
  seeds,
  total,
} from '../sampling/baselines/support';

const ascending = (nodes) => nodes.toSorted((a, b) => a - b);

test('an unknown method is refused with the list of known ones', () => {
  expect(() => samplerFor('values', 'gps')).toThrow(/no method called "gps".*random.*gsp/);
  expect(() => samplerFor('values', 'tsa')).toThrow(/does not serve the goal "values".*variance/);
});

test('each goal has its own default', () => {
  expect(goalIds.map((goal) => samplerFor(goal).id)).toEqual(['values', 'classes', 'positives']);
  expect(samplerFor('values', 'default').id).toBe('values');
});

test('random picks are uniform', () => {
  using model = modelOf(randomGraph(1, [5]));
  const counts = range(5).fill(0);
  for (const seed of range(2000)) counts[run('random', model, { budget: 2, seed })[1]]++;
  for (const count of counts) expect(Math.abs(count - 400)).toBeLessThan(70);
});

describe.each(samplers.map(({ id }) => id))('%s', (id) => {
  test('yields each candidate once and then ends, with answers or without', () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(seeds, sizes, fc.boolean(), fc.nat(2), (seed, parts, answered, closed) => {
        const size = total(parts);
        using model = modelOf(randomGraph(seed, parts));
        const checked = range(size).filter((node) => closed > 0 && node % 5 === 1);
        const forbidden = range(size).filter((node) => closed > 1 && node % 5 === 0);
        const truth = answered ? randomLabels(seed, size, 3) : undefined;
        const picks = run(id, model, { budget: size + 1, checked, forbidden, truth });
        expect(ascending(picks)).toEqual(others(size, [...checked, ...forbidden]));
      }),
      { numRuns: 25 },
    );
  });

  test('passes over what the money no longer covers', () => {
    using model = modelOf(randomGraph(4, [9, 3]));
    const costs = Float64Array.from(range(12), (node) => (node % 2 === 0 ? 1 : 6));
    const picks = run(id, model, { budget: 12, costs, spendingCap: 6.5 });
    expect(picks[0] % 2 === 0 ? ascending(picks) : picks).toEqual(
      picks[0] % 2 === 0 ? [0, 2, 4, 6, 8, 10] : [picks[0]],
    );
  });

  test('uses the answers, the costs, the importances and the noise if it says so, and only then', () => {
    const { adaptive, honours, scoredByError } = findSampler(id);
    using model = modelOf(randomGraph(5, [60]));
    const random = createRandom(1);
    const uneven = Float64Array.from(range(60), () => 100 ** random());
    // With a ridge, the minimum norm lies where the reweighting cuts a node off, whatever the labels.
    const parameters = { ridge: 0 };
    const picks = (changes) =>
      run(id, model, { parameters, budget: 30, truth: randomLabels(5, 60, 3), ...changes }).join();
    const matters = (changes) => picks(changes) !== picks({});
    expect({
      adaptive: matters({ truth: randomLabels(6, 60, 3) }),
      costs: matters({ costs: uneven }) || (matters({ costs: uneven, spendingCap: 100 }) && !!scoredByError),
      importances: matters({ importances: uneven }),
      noise: matters({ variances: uneven.map((variance) => variance / 10) }),
    }).toEqual({
      adaptive,
      costs: honours.includes('costs'),
      importances: honours.includes('importances'),
      noise: honours.includes('noise'),
    });
  });

  test('copes with a singular prior and with a graph of twins', () => {
    using model = modelOf(
      graphFromEnds(
        9,
        range(8).flatMap((leaf) => [0, leaf + 1]),
      ),
      { anchor: 0 },
    );
    expect(ascending(run(id, model, { budget: 9, truth: randomLabels(0, 9, 2) }))).toEqual(range(9));
  });

  test('copes with weights that span eight orders of magnitude', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const random = createRandom(seed);
        const edges = edgesOf(randomGraph(seed, [30]));
        using model = modelOf(
          graphFromEdges(30, { ...edges, weights: edges.weights.map(() => 10 ** (8 * random() - 4)) }),
        );
        expect(ascending(run(id, model, { budget: 30, truth: randomLabels(seed, 30, 3) }))).toEqual(range(30));
      }),
      { numRuns: 8 },
    );
  });

  test('runs where no factor fits', () => {
    engine.neverFactor = true;
    onTestFinished(() => void (engine.neverFactor = false));
    using model = modelOf(randomGraph(8, [70, 3]));
    expect(new Set(run(id, model, { budget: 8, truth: randomLabels(8, 73, 3) })).size).toBe(8);
  });

  test('does not depend on the unit of the weights', () => {
    const graph = randomGraph(6, [30]);
    using model = modelOf(graph);
    using scaled = modelOf({ ...graph, values: graph.values.map((weight) => weight * 1234.567) });
    const request = { budget: 6, truth: randomLabels(6, 30, 2) };
    expect(run(id, scaled, request)).toEqual(run(id, model, request));
  });
});
