import { describe, expect, test } from 'vitest';
import { descend } from '../../../core/attachment/descent';
import { solveDual } from '../../../core/attachment/dual-solver';
import { combine, outputChange, shifts } from '../../../core/attachment/filter';
import * as cost from '../../../core/attachment/problem';
import { createFeatures, KernelAttachment } from '../../../core/attachment/kernel-attachment';
import { fitRidge } from '../../../core/attachment/ridge';
import { summarize } from '../../../core/attachment/statistics';
import { multiply, rowOf } from '../../../core/linalg/sparse';
import { largestDifference, sparse } from './support';
// Four nodes and three arrivals, worked out by an independent implementation in NumPy.
import worked from './worked-problem.json';

const { inputs } = worked;
const [adjacency, links] = [sparse(inputs.adjacency), sparse(inputs.links)];
const values = Float64Array.from(inputs.values);
const basis = shifts(adjacency, Float64Array.from(inputs.x), 2);
const z = combine(basis, inputs.h);
const seen = summarize(links, values, 4);
const start = { p: Float64Array.from(inputs.p0), w: Float64Array.from(inputs.w0) };

function expectClose(actual, expected, tolerance = 1e-9) {
  expect(largestDifference(actual, expected)).toBeLessThan(tolerance);
}

test('the filter, its fit and the effect of an arrival', () => {
  expectClose(z, worked.z);
  const outputs = basis.map((column) => multiply(links, column));
  expectClose(fitRidge(outputs, values).theta, worked.fitted_h);
  expectClose(outputChange({ adjacency, basis }, inputs.h, rowOf(links, 0), values[0]), worked.ripple_of_first_arrival);
});

test('attachment by attributes', () => {
  const features = createFeatures(2, 1);
  new KernelAttachment({ dimensions: 1, values: Float64Array.of(0, 1, 2, 3) }, basis).describe(
    Float64Array.of(0.5),
    features,
    0,
  );
  expectClose(
    features.flat().map(([feature]) => feature),
    worked.attribute_features.flat(),
  );
});

describe.each([
  ['published', cost.publishedProblem(z, seen, { muP: 0.5, muW: 0.25 })],
  ['masked', cost.maskedProblem(z, seen)],
])('the %s cost', (name, problem) => {
  const expected = worked[name];

  function expectState(attachment, state, tolerance?) {
    const figures = [
      cost.costOf(problem, attachment),
      cost.expectedOutput(z, attachment),
      cost.outputVariance(z, attachment),
    ];
    const expectedFigures = [state.cost, state.prediction, state.spread];
    expectClose(
      [...attachment.p, ...attachment.w, ...figures],
      [...state.p, ...state.w, ...expectedFigures],
      tolerance,
    );
  }

  test('its terms and gradients', () => {
    const { mean, variance, muP, muW, maxWeight, rate, pull, target } = problem;
    const terms = expected.problem;
    expectClose(
      [mean, variance, muP, muW, maxWeight],
      [terms.mean, terms.variance, terms.mu_p, terms.mu_w, terms.w_max],
    );
    expectClose([...rate, ...pull, ...target], [...terms.rate, ...terms.pull, ...terms.target]);
    expectState(start, expected.start);
    const { p, w } = start;
    const bias = cost.expectedOutput(z, start) - mean;
    expectClose(
      z.map((own, i) => cost.slopeInP(own * w[i], p[i], muP * (p[i] - rate[i]), bias)),
      expected.gradient_p,
    );
    expectClose(
      z.map((own, i) => cost.slopeInW(own, p[i], w[i], muW * pull[i] * (w[i] - target[i]), bias)),
      expected.gradient_w,
    );
  });

  test.each([
    ['pw', 0.1, 0.1],
    ['p', 0.1, 0],
    ['w', 0, 0.1],
  ])('five steps of Algorithm 1 in %s', (mode, rateP, rateW) => {
    expectState(descend(problem, start, { steps: 5, rateP, rateW }), expected[`five_steps_${mode}`]);
  });

  test('the dual solver', () => {
    const solution = solveDual(problem);
    expectState(solution, expected.solved, 1e-6);
    expectClose([solution.lowerBound], [expected.lower_bound], 1e-6);
  });
});
