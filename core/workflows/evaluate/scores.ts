import type { CalibrationBin, Diagnostics } from '../../project/comparison';
import type { Experiment, Truth } from './trial-types';
import type { Estimate } from './estimators';

const CALIBRATION_BINS = 10;
/** Rarer classes share one row and column of a confusion matrix. */
const MOST_CONFUSED = 50;

/** How much each node counts: its importance, or 0 where its truth is not known. */
export function scoringWeights({ truth, limits }: Pick<Experiment, 'truth' | 'limits'>): Float64Array {
  return truth.labels.map((label, node) => (Number.isNaN(label) ? 0 : (limits?.importances?.[node] ?? 1)));
}

function weightedMean(weights: Float64Array, valueAt: (node: number) => number): number {
  let [total, mass] = [0, 0];
  for (let node = 0; node < weights.length; node++) {
    if (weights[node] === 0) continue;
    total += weights[node] * valueAt(node);
    mass += weights[node];
  }
  return total / mass;
}

export function accuracy({ labels }: Truth, { predicted }: Estimate, weights: Float64Array): number {
  return weightedMean(weights, (node) => Number(predicted[node] === labels[node]));
}

export function rootMeanSquareError({ labels }: Truth, { predicted }: Estimate, weights: Float64Array): number {
  return Math.sqrt(weightedMean(weights, (node) => (predicted[node] - labels[node]) ** 2));
}

/** The names of a confusion matrix's rows, and the row of each class. */
export function confusionRows({ labels, classes }: Truth): { names: string[]; rowOf: number[] } {
  if (classes.length <= MOST_CONFUSED) return { names: [...classes], rowOf: [...classes.keys()] };
  const counts = classes.map(() => 0);
  for (const label of labels) if (!Number.isNaN(label)) counts[label]++;
  const commonest = [...classes.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, MOST_CONFUSED - 1);
  const rowOf = classes.map(() => commonest.length);
  commonest.sort((a, b) => a - b).forEach((label, row) => (rowOf[label] = row));
  return { names: [...commonest.map((label) => classes[label]), `${classes.length - commonest.length} others`], rowOf };
}

/** Counts the scored nodes, whatever their importance. */
export function diagnose(
  truth: Truth,
  { predicted, confidence, interval, isBlank }: Estimate,
  weights: Float64Array,
): Diagnostics {
  const { labels } = truth;
  const blanks = isBlank && weights.reduce((count, weight, node) => count + Number(weight > 0 && isBlank(node)), 0);
  if (truth.classes.length === 0) {
    if (!interval) return {};
    const inside = (node: number): number =>
      Number(interval.lower[node] <= labels[node] && labels[node] <= interval.upper[node]);
    return { coverage: weightedMean(weights.map(Math.sign), inside), blanks };
  }

  const { names, rowOf } = confusionRows(truth);
  const confusion = names.map(() => names.map(() => 0));
  const bins = emptyBins();
  weights.forEach((weight, node) => {
    if (weight === 0 || predicted[node] < 0) return;
    confusion[rowOf[labels[node]]][rowOf[predicted[node]]]++;
    if (confidence) addToBins(bins, confidence[node], Number(predicted[node] === labels[node]), 1);
  });
  return { confusion, calibration: confidence && meansOf(bins), blanks };
}

/** The bins of several draws as those of one average draw. */
export function poolCalibration(draws: readonly (readonly CalibrationBin[])[]): CalibrationBin[] {
  const bins = emptyBins();
  for (const bin of draws.flat()) addToBins(bins, bin.confidence, bin.accuracy, bin.count / draws.length);
  return meansOf(bins);
}

/** The mean gap between stated probability and accuracy, over nodes. */
export function calibrationError(bins: readonly CalibrationBin[]): number {
  const counts = Float64Array.from(bins, ({ count }) => count);
  return weightedMean(counts, (k) => Math.abs(bins[k].confidence - bins[k].accuracy));
}

function emptyBins(): CalibrationBin[] {
  return Array.from({ length: CALIBRATION_BINS }, () => ({ confidence: 0, accuracy: 0, count: 0 }));
}

function addToBins(totals: CalibrationBin[], confidence: number, accuracy: number, count: number): void {
  const bin = totals[Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS))];
  bin.confidence += count * confidence;
  bin.accuracy += count * accuracy;
  bin.count += count;
}

function meansOf(totals: readonly CalibrationBin[]): CalibrationBin[] {
  return totals
    .filter(({ count }) => count > 0)
    .map(({ confidence, accuracy, count }) => ({ confidence: confidence / count, accuracy: accuracy / count, count }));
}
