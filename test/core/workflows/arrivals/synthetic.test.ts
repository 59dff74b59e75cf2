import { expect, test } from 'vitest';
import { runDrift } from '../../../../core/workflows/arrivals/synthetic/drift';
import { families, runConvergence, runSynthetic } from '../../../../core/workflows/arrivals/synthetic/experiments';
import { unmonitored } from '../../../../core/monitor';

test.each(families)(
  'on %s graphs learning halves the error of a draw, but predicts no better than the mean',
  (family) => {
    const scores = Object.fromEntries(runSynthetic(family, 20, 0, unmonitored).map((score) => [score.method, score]));
    expect(scores.learned.drawMse).toBeLessThan(0.6 * Math.min(scores.uniform.drawMse, scores.preferential.drawMse));
    expect(scores['only-w'].drawMse).toBeLessThan(scores['only-p'].drawMse);
    expect(scores.learned.pointMse / scores['training-mean'].pointMse).toBeCloseTo(1, 1);
  },
);

test.each(families)('on %s graphs random starts agree above the convexity bound, and part below it', (family) => {
  const [below, above] = runConvergence(family, 0).map(({ traces }) => traces.map((trace) => trace.at(-1)));
  expect(Math.max(...above) / Math.min(...above)).toBeLessThan(1.0001);
  expect(Math.max(...below) / Math.min(...below)).toBeGreaterThan(1.01);
});

test('forgetting follows a drift', () => {
  const { frozen, remembering, forgetting } = runDrift(0);
  expect(forgetting).toBeLessThan(frozen / 2);
  expect(forgetting).toBeLessThan(remembering);
  expect(remembering).toBeLessThan(frozen);
});
