import { neighbourMeans } from '../features/smoothing';
import {
  addToRows,
  centre,
  columnMeans,
  copyOf,
  scaleColumns,
  squaredRowLengths,
  zeros,
  type Dense,
} from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { rotateToLeading } from '../linalg/principal-components';
import { times, transposedTimes } from '../linalg/products';
import { mean } from '../linalg/statistics';
import { addScaled, scale, sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import type { Views } from '../model/views/views';
import type { Monitor } from '../monitor';
import { softmax } from './calibration';
import type { LabelFit } from './label-fit';
import { shorten } from './votes';

const ROUNDS = 3;
/** The share of a node's votes that comes from the guesses for the others, and how sharp those guesses are. */
const SHARE = { ofTexts: 0.5, ofLinks: 0.7 };
const INVERSE_TEMPERATURE = 6;
/** The neighbours' mean is brought back to a vote's length, so that a weak majority grows from round to round. */
const NEIGHBOURS_LENGTH = 0.25;
const RIDGE = 0.3;

/**
 * Lets the unlabelled nodes teach each other. Their guessed classes are regressed on each view of the text, which finds
 * words that the few labelled texts lack, and are averaged over neighbours. Each counts as much as its view.
 */
export function selfTrain(
  { engine, size }: Model,
  { all, field }: Views,
  { shares }: LabelFit,
  own: Dense,
  monitor: Monitor,
): Dense {
  const texts = [...all.keys()].filter((j) => all[j].kind === 'text' || all[j].kind === 'textAround');
  const textShare = sum(texts.map((j) => shares[j]));
  const [ofTexts, ofLinks] = [SHARE.ofTexts * textShare, SHARE.ofLinks * shares[0] ** 2];
  let votes = own;
  for (let round = 0; round < ROUNDS && own.columns > 1; round++) {
    monitor.checkpoint();
    const next = zeros(size, own.columns);
    if (ofLinks > 0.01)
      addScaled(
        next.values,
        ofLinks,
        shorten(neighbourMeans(engine, field.model.graph, votes), NEIGHBOURS_LENGTH).values,
      );
    addScaled(next.values, 1 - ofTexts - ofLinks, own.values);
    if (texts.length > 0) {
      const guesses = copyOf(votes);
      scale(guesses.values, INVERSE_TEMPERATURE);
      softmax(guesses);
      const fitted = zeros(size, own.columns);
      const levels = columnMeans(guesses);
      for (const j of texts) {
        const basis = ridgeBasis(engine, all[j].points!);
        addScaled(
          fitted.values,
          shares[j] / textShare,
          times(engine, basis, transposedTimes(engine, basis, guesses)).values,
        );
      }
      addToRows(
        fitted,
        1,
        levels.map((level) => level - 1 / own.columns),
      );
      addScaled(next.values, ofTexts, shorten(fitted, mean(squaredRowLengths(fitted).map(Math.sqrt))).values);
    }
    votes = next;
  }
  return votes;
}

const bases = new WeakMap<Dense, Dense>();

/** B, with BBᵀ the hat matrix of a ridge regression on the points. */
function ridgeBasis(engine: Engine, points: Dense): Dense {
  if (!bases.has(points)) {
    const { scores, variances } = rotateToLeading(engine, centre(copyOf(points)), points.columns);
    const ridge = RIDGE * mean(variances);
    bases.set(
      points,
      scaleColumns(
        scores,
        variances.map((variance) => (points.rows * (variance + ridge)) ** -0.5),
      ),
    );
  }
  return bases.get(points)!;
}
