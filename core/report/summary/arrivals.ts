import { formatCount, formatPercent } from '../../numbers';
import { isModelStale, type SavedModel } from '../../project/arrivals';
import { notice, present, sentences, strong } from '../blocks';
import type { Block, Entry, KeyFigure, Optional, Text } from '../blocks';
import type { Material, Topic } from '../material';
import { columnFormat, inSentence, number, quoted } from '../wording';

const MOST_NAMED = 3;
const FEW_TEST_ARRIVALS = 30;

export function staleModelNotice({ document }: Topic, model: SavedModel): Optional<Block> {
  const text = 'The graph has changed since this model was trained. Its figures describe the graph as it was.';
  return isModelStale(document, model) && notice('Stale', text);
}

export function arrivalsInBrief({ document }: Material, model: SavedModel): Text {
  const stale = isModelStale(document, model) && strong('The model is stale.');
  return sentences(`A model predicts ${describeTarget(model)}.`, verdictOf(model), stale);
}

export function arrivalsFigures({ evaluation }: SavedModel): KeyFigure[] {
  const { results, metric, halfWidth, coverage, level, counts } = evaluation;
  const [own, mean] = results.map((result) => result[metric]);
  const tested = results.length > 0;
  const kind = metric === 'mae' ? 'average' : 'root mean square';
  return present([
    tested && { value: number(own), label: `${kind} miss on arrivals kept for testing` },
    tested &&
      mean > 0 && {
        value: formatPercent(Math.abs(1 - own / mean)),
        label: `${own <= mean ? 'less' : 'more'} error than guessing the mean`,
      },
    halfWidth !== null && {
      value: `±${number(halfWidth)}`,
      label: `margin meant to hold ${formatPercent(level)} of true values`,
    },
    coverage !== null && { value: formatPercent(coverage), label: 'of test values fell within that margin' },
    (!tested || halfWidth === null) && { value: number(counts.training), label: 'past arrivals to learn from' },
  ]);
}

/** Page one for a project that has an attachment model and no plan. */
export function arrivalsAnswers(material: Material, model: SavedModel): Entry[] {
  return present<Entry>([
    ['What is predicted', describeModel(material, model)],
    describeForecast(material, model),
    ['How far to trust it', describeTrust(model)],
    ['Against guessing', verdictOf(model)],
  ]);
}

export function describeTarget({ source }: SavedModel): string {
  return source.kind === 'ratings'
    ? 'how each user will rate an item that is new to the catalogue'
    : `the value of ${quoted(source.value)} at a node that has yet to join the network`;
}

export function describeTraining({ source, evaluation: { counts }, admitted }: SavedModel): string {
  const unit = source.kind === 'ratings' ? 'rating' : 'arrival';
  const users = counts.users ? ` by ${formatCount(counts.users, 'user')}` : '';
  const tested = counts.test > 0 ? `, and tested on ${number(counts.test)} more that played no part in that` : '';
  const since = admitted.length > 0 ? ` It has taken in ${formatCount(admitted.length, 'arrival')} since.` : '';
  return `It was fitted to ${formatCount(counts.training, `past ${unit}`)}${users}${tested}.${since}`;
}

function describeModel({ document }: Material, model: SavedModel): Text {
  const { length } = document.arrivals.models;
  return sentences(
    `The model predicts ${describeTarget(model)}.`,
    describeTraining(model),
    length > 1 && `It is ${quoted(model.name)}, the latest of ${length} models in the project.`,
  );
}

function describeForecast({ forecasts }: Material, { forecast, admitted }: SavedModel): Optional<Entry> {
  const told = forecasts
    .at(-1)!
    .slice(0, MOST_NAMED)
    .map(({ id, title = id, user, value, interval }): Text => {
      const format = columnFormat([value, ...(interval ?? [])]);
      return [
        user === undefined ? `For ${inSentence(title)}, ` : `For ${inSentence(title)} by user ${inSentence(user)}, `,
        strong(format(value)!),
        interval ? ` (${format(interval[0])} to ${format(interval[1])}).` : '.',
      ];
    });
  if (!forecast || told.length === 0) return undefined;
  const text = sentences(
    ...told,
    forecast.count > told.length && `These are the first of ${number(forecast.count)} predictions.`,
    forecast.admitted !== admitted.length && 'They are stale: arrivals have been admitted since.',
  );
  return ['What to expect', text];
}

export function describeTrust({ evaluation, fit }: SavedModel): Text {
  const { halfWidth, coverage, level, counts } = evaluation;
  return sentences(
    halfWidth === null
      ? 'There are too few past arrivals to put a margin on a prediction.'
      : [
          'A prediction comes with a margin of ',
          strong(`±${number(halfWidth)}`),
          `, set to hold ${formatPercent(level)} of the true values.`,
        ],
    coverage !== null && `On the test arrivals it held ${formatPercent(coverage)}.`,
    counts.test > 0 &&
      counts.test < FEW_TEST_ARRIVALS &&
      `With only ${number(counts.test)} to test on, every test figure is rough.`,
    'The figures hold as long as newcomers resemble past arrivals.',
    ...fit.warnings,
  );
}

export function verdictOf({ evaluation: { verdict, metric, results } }: SavedModel): Text {
  const gloss =
    metric === 'mae' ? 'MAE is the size of the average miss.' : 'RMSE is the root mean square of the misses.';
  return sentences(verdict.replace(/"([^"]*)"/g, '“$1”'), results.length > 0 && gloss);
}
