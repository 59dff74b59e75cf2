import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test, vi } from 'vitest';
import { makePlan } from '../../../core/goals/plan';
import { underViews } from '../../../core/goals/values/prior';
import { graphFromEnds, gridGraph } from '../../../core/graph/generators';
import { edgesOf } from '../../../core/graph/graph';
import { analyseClasses, classViews } from '../../../core/inference/class-analysis';
import { inferClasses } from '../../../core/inference/classes';
import { dualKriging } from '../../../core/inference/kriging/dual';
import { regress } from '../../../core/inference/regression';
import { analyseSearch } from '../../../core/inference/search';
import { analyseValues, inferValues, nodeReading } from '../../../core/inference/values';
import { asColumn, fromRows, rowsOf } from '../../../core/linalg/dense';
import { mean } from '../../../core/linalg/statistics';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { diagonalBlock, fitWeights } from '../../../core/model/views/weights';
import { unmonitored } from '../../../core/monitor';
import { createRandom, randomNormal, shuffle } from '../../../core/random';
import { documents, modelWith, survey } from '../../support/attributed';
import { engine } from '../../support/engine';
import { densePrior, relativeError } from '../../support/models';

const drawn = (size, count, seed = 0) => shuffle([...Array(size).keys()], createRandom(seed)).slice(0, count);
const readingsAt = (nodes, truth) => nodes.map((node) => nodeReading(node, truth[node]));
const labelsAt = (nodes, truth) => nodes.map((node) => ({ node, label: truth[node] }));
const others = (truth, nodes) => [...truth.keys()].filter((node) => !nodes.includes(node));
const unitRows = (size) => Array.from({ length: size }, (_, node) => ({ indices: [node], values: [1] }));

/** Σ wⱼKⱼ in full. The field's term comes from the dense prior, where one is given. */
function denseCovariance(views, weights, size, field) {
  const terms = views.map((view, j) =>
    j === 0 && field ? field : new Matrix(rowsOf(view.among(unitRows(size), unmonitored))),
  );
  return terms.reduce((total, term, j) => total.add(Matrix.mul(term, weights[j])), Matrix.zeros(size, size));
}

function fieldOf(graph, size) {
  const { sources, targets } = edgesOf(graph);
  return inverse(densePrior({ size, edges: Array.from(sources, (source, edge) => [source, targets[edge], 1]) }));
}

test('the fit finds the variances that answers were drawn with', () => {
  const random = createRandom(1);
  const groups = Array.from({ length: 200 }, (_, at) => at % 40);
  const effects = Array.from({ length: 40 }, () => randomNormal(random));
  const answers = asColumn(Float64Array.from(groups, (group) => effects[group] + 0.3 * randomNormal(random)));
  const same = (keys) => fromRows(keys.map((one) => keys.map((other) => Number(one === other))));
  const blocks = [same(groups), same(groups.map((_, at) => at % 37)), diagonalBlock(groups.map(() => 1))];
  const problem = {
    blocks,
    usualWeights: [0.3, 0.3, 0.3],
    spread: 1.5,
    answers,
    freeColumns: 1,
    design: new Float64Array(200).fill(1),
  };
  const [group, unrelated, noise] = fitWeights(
    engine,
    { ...problem, fixed: diagonalBlock(groups.map(() => 0)) },
    unmonitored,
  ).weights;
  expect(Math.abs(Math.log(group))).toBeLessThan(0.5);
  expect(Math.abs(Math.log(noise / 0.09))).toBeLessThan(0.3);
  expect(unrelated).toBeLessThan(0.03);
});

describe('values', () => {
  test('means and variances are those of dense kriging under the fitted weights', () => {
    const { graph, columns, truth } = survey({ side: 8 });
    using model = modelWith(graph, columns);
    const nodes = drawn(64, 15);
    const { fit, solution } = analyseValues(model, readingsAt(nodes, truth), unmonitored);
    const covariance = denseCovariance(fit.views, fit.weights, 64, fieldOf(graph, 64)).add(1e4);
    const cross = covariance.subMatrixColumn(nodes);
    const gain = cross.mmul(inverse(cross.subMatrixRow(nodes).add(Matrix.diag(nodes.map((node) => fit.own[node])))));
    expect(
      relativeError(solution.means, gain.mmul(Matrix.columnVector([...solution.scores])).to1DArray()),
    ).toBeLessThan(1e-3);
    expect(relativeError(solution.variances, covariance.sub(gain.mmul(cross.transpose())).diag())).toBeLessThan(1e-3);
  });

  test.each([
    ['few', 12, 'dual'],
    ['many', 330, 'primal'],
  ])('%s readings that come one by one give the results of dense kriging', (_, count, form) => {
    const { graph, columns, truth } = survey({ side: 20 });
    using model = modelWith(graph, columns);
    const dual = vi.spyOn(model.cached(dualKriging), 'solve');
    const posterior = vi.spyOn(model, 'posterior');
    const nodes = drawn(400, count);
    const { fit, solution } = [7, 6, 5, 4, 3, 2, 1, 0]
      .map((left) => analyseValues(model, readingsAt(nodes.slice(0, count - left), truth), unmonitored))
      .at(-1);
    expect(dual.mock.results.at(-1).value ? 'dual' : 'primal').toBe(form);
    expect(posterior.mock.calls.length).toBeLessThan(8);

    // Universal kriging by its bordered system, with a multiplier for the level.
    const covariance = denseCovariance(fit.views, fit.weights, 400, fieldOf(graph, 400));
    const cross = covariance.subMatrixColumn(nodes).addColumn(new Array(400).fill(1));
    const bordered = cross.subMatrixRow(nodes).addRow([...nodes.map(() => 1), 0]);
    nodes.forEach((node, at) => bordered.set(at, at, bordered.get(at, at) + fit.own[node]));
    const gain = cross.mmul(inverse(bordered));
    const means = gain.mmul(Matrix.columnVector([...solution.scores, 0])).to1DArray();
    expect(relativeError(solution.means, means)).toBeLessThan(1e-8);
    expect(relativeError(solution.variances, covariance.sub(gain.mmul(cross.transpose())).diag())).toBeLessThan(1e-8);
    const leverages = nodes.map((node, at) => gain.get(node, at));
    expect(relativeError(solution.leverages, leverages)).toBeLessThan(1e-8);
  });

  test('a telling column halves the error, is named first, and leaves the intervals honest', () => {
    const runs = Array.from({ length: 8 }, (_, seed) => {
      const { graph, columns, truth } = survey({ seed });
      const nodes = drawn(400, 30, seed);
      const rest = others(truth, nodes);
      const [withColumns, without] = [columns, []].map((used) => {
        using model = modelWith(graph, used);
        return inferValues(model, readingsAt(nodes, truth));
      });
      const error = (estimates) => mean(rest.map((node) => Math.abs(estimates.mean[node] - truth[node])));
      expect(error(withColumns)).toBeLessThan(0.3 * error(without));
      expect(withColumns.restsOn[0].title).toBe('"height"');
      return mean(
        rest.map((node) => Number(withColumns.lower[node] < truth[node] && truth[node] < withColumns.upper[node])),
      );
    });
    expect(mean(runs)).toBeGreaterThan(0.85);
    expect(mean(runs)).toBeLessThan(0.97);
  });

  test('a gap widens the interval enough to cover the value', () => {
    const { graph, columns, truth } = survey();
    const isGap = (node) => node % 7 === 0;
    using model = modelWith(graph, [
      { ...columns[0], values: columns[0].values.map((value, node) => (isGap(node) ? NaN : value)) },
    ]);
    const nodes = drawn(400, 60);
    const { deviation, lower, upper } = inferValues(model, readingsAt(nodes, truth));
    const [gaps, whole] = [true, false].map((wanted) => others(truth, nodes).filter((node) => isGap(node) === wanted));
    expect(mean(gaps.map((node) => deviation[node]))).toBeGreaterThan(2.5 * mean(whole.map((node) => deviation[node])));
    expect(mean(gaps.map((node) => Number(lower[node] < truth[node] && truth[node] < upper[node])))).toBeGreaterThan(
      0.8,
    );
  });

  test('skewed amounts are modelled as logarithms, and a measured node has its measurement', () => {
    const { graph, columns, truth: logs } = survey();
    const truth = logs.map((value) => Math.exp(value / 3));
    using model = modelWith(graph, columns);
    const nodes = drawn(400, 40);
    const estimates = inferValues(model, readingsAt(nodes, truth), unmonitored, 3);
    expect(estimates.logarithmic).toBe(true);
    expect(Math.min(...estimates.lower)).toBeGreaterThan(0);
    expect(nodes.map((node) => [estimates.mean[node], estimates.deviation[node]])).toEqual(
      nodes.map((node) => [truth[node], 0]),
    );
    expect(Math.abs(mean(estimates.chanceAbove) - mean(truth.map((value) => Number(value > 3))))).toBeLessThan(0.03);
    expect(mean(estimates.expected) / mean(truth)).toBeCloseTo(1, 0.7);
  });

  test('on a log scale, further picks go where the values are large', () => {
    const meanRankOfPicks = (transform) => {
      const ranks = [0, 1, 2].flatMap((seed) => {
        const { graph, columns, truth } = survey({ seed });
        using model = modelWith(graph, columns);
        const checked = labelsAt(drawn(400, 20, seed), truth.map(transform));
        const { picks } = makePlan(model, { goal: 'values', seed: 0, budget: 20, checked });
        return picks.map(({ node }) => truth.filter((value) => value < truth[node]).length / 400);
      });
      return mean(ranks);
    };
    expect(meanRankOfPicks((value) => Math.exp(value / 2))).toBeGreaterThan(meanRankOfPicks((value) => value) + 0.1);
  });

  test('before any answer a hub counts by the root of its links, but not on a mesh or with a given σ', () => {
    const importancesOn = (graph, settings) => {
      using model = createModel(engine, graph, modelSettings.parse(settings));
      const variances = new Float64Array(model.size);
      return underViews({ model, checked: [], variances, monitor: unmonitored }, false).importances;
    };
    // A star of 8 leaves has 16/9 links to a node, and its centre 4.5 times as many.
    const star = graphFromEnds(
      9,
      [1, 2, 3, 4, 5, 6, 7, 8].flatMap((leaf) => [0, leaf]),
    );
    const importances = importancesOn(star, {});
    expect(importances[0] / importances[1]).toBeCloseTo(Math.sqrt(4.5), 12);
    expect(mean(importances)).toBeCloseTo(1, 12);
    expect(importancesOn(star, { sigma: 1 })).toBeUndefined();
    expect(importancesOn(gridGraph(5, 5), {})).toBeUndefined();
  });

  test("a plan's objective is the trace of the dense posterior, and its errors are in the data's unit", () => {
    const { graph, columns, truth } = survey({ side: 6 });
    using model = modelWith(graph, columns);
    const nodes = drawn(36, 12);
    const inMillis = truth.map((value) => 1000 * value);
    const request = { goal: 'values', seed: 0, checked: labelsAt(nodes, inMillis), inDataUnits: true };
    const plan = makePlan(model, { ...request, budget: 6 });
    const errorAt = (objective) => plan.errorUnit * Math.sqrt(objective / 36);
    const { deviation } = inferValues(model, readingsAt(nodes, inMillis));
    expect(errorAt(plan.initialObjective)).toBeCloseTo(Math.sqrt(mean(deviation.map((own) => own ** 2))), 6);
    const targetError = errorAt(plan.picks[3].objective) * (1 + 1e-9);
    expect(makePlan(model, { ...request, budget: 20, targetError }).picks).toHaveLength(4);

    // The picks' updates against one posterior that has all of them from the start.
    const atOnce = makePlan(model, {
      ...request,
      budget: 1,
      checked: [...request.checked, ...plan.picks.map(({ node }) => ({ node }))],
    });
    expect(atOnce.initialObjective / plan.picks[5].objective).toBeCloseTo(1, 8);
    const greedy = makePlan(model, { ...request, budget: 1, method: 'variance' }).picks[0];
    const gains = others(truth, nodes).map(
      (node) => makePlan(model, { ...request, budget: 1, required: [node] }).picks[0].gain,
    );
    expect(greedy.gain).toBeCloseTo(Math.max(...gains), 8);
  });
});

describe('classes', () => {
  test.each([40, 430])('%d labels give the coefficients of a dense regression', (count) => {
    const { graph, columns, truth } = documents({ size: 450, topical: 0.15 });
    for (const used of [columns, []]) {
      using model = modelWith(graph, used);
      const nodes = drawn(450, count);
      const { fit, coefficients } = analyseClasses(model, labelsAt(nodes, truth), 'default', unmonitored);
      const { all } = model.cached(classViews);
      const own = nodes.map((node) =>
        all.reduce((total, { gaps }, j) => total + fit.weights[j] * (gaps?.[node] ?? 0), fit.nugget),
      );
      const covariance = denseCovariance(all, fit.weights, 450).selection(nodes, nodes).add(100).add(Matrix.diag(own));
      const coded = nodes.flatMap((node) => [0, 1, 2].map((label) => Number(truth[node] === label) - 1 / 3));
      expect(relativeError(covariance.mmul(new Matrix(rowsOf(coefficients))).to1DArray(), coded)).toBeLessThan(
        count > 400 ? 0.01 : 1e-8,
      );
    }
  });

  test.each([
    ['the text', { homophily: 0, topical: 0.4 }, /^the text/],
    ['the links', { homophily: 0.9, topical: 0 }, /links|neighbours/],
  ])('the answers show that %s tell the classes', (_, options, title) => {
    const { graph, columns, truth } = documents(options);
    using model = modelWith(graph, columns);
    const { picks } = makePlan(model, {
      goal: 'classes',
      budget: 40,
      seed: 0,
      checked: [],
      answer: (node) => truth[node],
    });
    const { predicted, restsOn } = inferClasses(
      model,
      labelsAt(
        picks.map(({ node }) => node),
        truth,
      ),
    );
    expect(mean(truth.map((label, node) => Number(predicted[node] === label)))).toBeGreaterThan(0.9);
    expect(restsOn[0].title).toMatch(title);
  });
});

test("a search's chances are calibrated over its runs, whatever the order of its answers", () => {
  const excesses = [0, 1, 2, 3, 4, 5].map((seed) => {
    const { graph, columns, truth } = documents({ size: 1000, shares: [9, 9, 2], homophily: 0.4, topical: 0.12, seed });
    using model = modelWith(graph, columns);
    const { picks } = makePlan(model, {
      goal: 'positives',
      positiveClass: 2,
      budget: 50,
      seed: 0,
      checked: [],
      answer: (node) => truth[node],
    });
    const nodes = picks.map(({ node }) => node);
    const [chances, sorted] = [nodes, nodes.toSorted()].map((order) => {
      const { scores, chanceOf } = analyseSearch(model, labelsAt(order, truth), 2, unmonitored);
      return scores.map(chanceOf);
    });
    expect(relativeError(sorted, chances)).toBeLessThan(1e-8);
    const likeliest = others(truth, nodes)
      .sort((a, b) => chances[b] - chances[a])
      .slice(0, 100);
    return mean(likeliest.map((node) => chances[node] - Number(truth[node] === 2)));
  });
  expect(Math.abs(mean(excesses))).toBeLessThan(0.1);
});

test('each answer keeps its own noise when others are held out', () => {
  const { graph, columns, truth } = survey({ side: 24 });
  using model = modelWith(graph, columns);
  const views = model.cached(classViews);
  const { fit } = analyseClasses(model, [{ node: 0, label: 0 }], 'default', unmonitored);
  const rows = unitRows(450);
  const heldOutScores = (wild) => {
    const answers = asColumn(Float64Array.from(rows, (_, node) => (node % 3 ? truth[node] : wild)));
    const noises = Float64Array.from(rows, (_, node) => (node % 3 ? 0 : 1e9));
    return regress({ model, views, fit, levelVariance: 1, rows, answers, noises, monitor: unmonitored }).heldOut.scores;
  };
  // Answers with such a noise say nothing, whatever they are.
  expect(relativeError(heldOutScores(5).values, heldOutScores(-5).values)).toBeLessThan(0.1);
});
