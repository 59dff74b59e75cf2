import { formatNumber } from '../../../../core/numbers';
import { syntheticOptions, type SyntheticReport } from '../../../../core/contract/arrivals';
import { defineCommand } from '../command';
import { table } from '../table';

export default defineCommand({
  flags: { options: syntheticOptions },
  async run({ flags: { options }, service, output }) {
    const { convergence, ...scores } = await service.arrivals.synthetic(options);
    const ends = convergence.map(({ traces, ...runs }) => ({
      ...runs,
      finalCosts: traces.map((trace) => trace.at(-1)!),
    }));
    output.result({ ...scores, convergence: ends }, () =>
      [
        `Test MSE of a random draw of the links (bias² + S)\n${scoreTable(scores.results, 'drawMse')}`,
        `Test MSE of the prediction itself\n${scoreTable(scores.results, 'pointMse')}`,
        `Algorithm 1 from five random starts\n${table(
          ['graph', 'μp', 'side', 'convexity bound', 'least final cost', 'greatest'],
          ends.map(({ family, muP, side, bound, finalCosts }) => [
            family,
            muP,
            side,
            bound,
            Math.min(...finalCosts),
            Math.max(...finalCosts),
          ]),
        )}`,
        `MSE under drift: ${formatNumber(scores.drift.frozen)} frozen, ${formatNumber(scores.drift.remembering)} with γ = 1, ${formatNumber(scores.drift.forgetting)} with γ = 0.98.`,
        ...(options.plot ? [`Wrote ${options.plot}.`] : []),
      ].join('\n\n'),
    );
  },
});

function scoreTable(results: SyntheticReport['results'], score: 'drawMse' | 'pointMse'): string {
  const rows = [...new Set(results.map(({ family }) => family))].map((family) => [
    family,
    ...results.filter((result) => result.family === family).map((result) => result[score].toFixed(4)),
  ]);
  return table(['graph', ...new Set(results.map(({ method }) => method))], rows);
}
