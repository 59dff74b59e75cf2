// The errors of docs/arrivals.md, averaged over the ten splits: new films on MovieLens, and new stations on Molene.
import { join } from 'node:path';
import { mean } from '../core/linalg/statistics';
import type { TrainingData } from '../core/attachment/data';
import { fromNodeTable } from '../core/attachment/graph/training-set';
import { train } from '../core/attachment/model';
import type { Evaluation } from '../core/attachment/results';
import { attachmentSettings } from '../core/attachment/settings';
import { evaluateTraining } from '../core/workflows/arrivals/backtest/evaluate';
import { readItems } from '../core/workflows/arrivals/files/items';
import { readRatings } from '../core/workflows/arrivals/files/ratings';
import { buildRatings } from '../core/attachment/ratings/table';
import { importNetwork } from '../core/formats/import';
import { numberColumn, requireColumn } from '../core/formats/table/columns';
import { readTable } from '../core/formats/table/table';
import { unmonitored } from '../core/monitor';
import { readInput, type InputFile } from '../main/worker/read-input';
import { isWanted, options } from './support/options';
import { startTable } from './support/table';

const SPLITS = [...Array(10).keys()];
const read = (path: string): Promise<InputFile> => readInput(join(options.shared, 'data', path));

function evaluate(data: TrainingData, split: number): Evaluation {
  return evaluateTraining(train(data, attachmentSettings.parse({ split }), unmonitored), unmonitored);
}

/** `weightOf` is what a run counts for in the averages. */
function report(name: string, runs: readonly Evaluation[], weightOf: (run: Evaluation) => number): void {
  const average = (among: readonly Evaluation[], figure: (run: Evaluation) => number): string =>
    (mean(among.map((run) => weightOf(run) * figure(run))) / mean(among.map(weightOf))).toFixed(4);
  const row = startTable(name, 'MAE low / medium / high', 'MAE', 'RMSE', 'runs below the mean');
  runs[0].results.forEach(({ title }, k) => {
    const thirds = [0, 1, 2].map((third) => average(runs, ({ results }) => results[k].maeByDensity[third]));
    const [mae, rmse] = (['mae', 'rmse'] as const).map((metric) => average(runs, ({ results }) => results[k][metric]));
    row(title, thirds.join(' / '), mae, rmse, runs.filter(({ results }) => results[k].mae < results[1].mae).length);
  });
  const withIntervals = runs.filter(({ coverage }) => coverage !== null);
  console.log(
    `\nCoverage: ${average(withIntervals, ({ coverage }) => coverage!)}, in ${withIntervals.length} of ${runs.length} runs.`,
  );
}

if (isWanted('ratings')) {
  const { list } = await readRatings(await read('ratings/ml-latest-small/ratings.csv'), {});
  const data = buildRatings(
    list,
    (await readItems(await read('ratings/ml-latest-small/movies.csv'), list.items)).items,
  );
  report(
    'ml-latest-small',
    SPLITS.map((split) => evaluate(data, split)),
    () => 1,
  );
}

if (isWanted('molene')) {
  const [graph, nodes, hours] = await Promise.all(
    ['edges', 'nodes', 'series'].map((name) => read(`graphs/molene-temperature/${name}.csv`)),
  );
  const { network } = await importNetwork({ graph, nodes });
  const table = await readTable(hours, { headerRow: 1 });
  const series = network.ids.map((id) => numberColumn(table, requireColumn(table, id)));
  const runs = [...table.lines.keys()]
    .filter((hour) => hour % 12 === 0)
    .flatMap((hour) => {
      const signal = {
        name: 'temperature',
        kind: 'number',
        values: Float64Array.from(series, (own) => own[hour]),
      } as const;
      const measured = { ...network, attributes: [...network.attributes, signal] };
      const columns = { value: signal.name, attributes: ['x', 'y', 'altitude'] };
      return SPLITS.map((split) => evaluate(fromNodeTable(measured, columns, split), split));
    });
  report('molene-temperature', runs, ({ counts }) => counts.test);
}
