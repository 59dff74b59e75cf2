import { formatCount } from '../numbers';
import type { Draft } from './draft';
import type { NumberCollector } from './numbers';
import type { ImportOptions } from './options';
import { Lines, Refusal } from './problems';
import { quote, quoteSome, type Understanding, type WayOut } from './report';
import { findColumn } from './table/columns';
import { findRole } from './table/names';

const IGNORE: WayOut = { label: 'ignore the weights', options: { weights: 'ignore' } };

/** Keeps an outlier's edges, whose Gaussian weights would otherwise vanish and cut it off. */
const LEAST_GAUSSIAN_WEIGHT = 1e-9;

/** The strength of each listed edge, with 0 for an edge that is to be dropped. Counts are yet to take their logarithm. */
export function edgeStrengths(draft: Draft, options: ImportOptions, understood: Understanding): Float64Array {
  const name = chooseWeight(draft, options, understood);
  const column = name === undefined ? undefined : draft.edgeData.get(name);
  if (!column) return new Float64Array(draft.edgeCount).fill(1);
  const values = checkedNumbers(draft, column);
  const dropped = settleNegatives(draft, column, values, options);
  const meaning = draft.nearestNeighbours && options.weights !== 'inverse' ? 'gaussian' : options.weights;
  if (meaning === 'inverse') invert(draft, values);
  else if (meaning === 'gaussian') applyKernel(draft, values, options.kernelWidth);

  const missing = new Lines();
  const zero = new Lines();
  for (let edge = 0; edge < values.length; edge++) {
    if (values[edge] === 0) zero.add(draft.edgeLines[edge]);
    if (!Number.isNaN(values[edge])) continue;
    values[edge] = dropped.has(edge) ? 0 : 1;
    if (!dropped.has(edge)) missing.add(draft.edgeLines[edge]);
  }
  draft.notices.warn(`Dropped ${formatCount(zero.lineCount, 'edge')} of weight 0. The nodes are kept.`, zero);
  draft.notices.warn(`Gave the weight 1 to ${formatCount(missing.lineCount, 'edge')} without one.`, missing);
  return values;
}

function chooseWeight(draft: Draft, options: ImportOptions, understood: Understanding): string | undefined {
  const names = [...draft.edgeData.keys()];
  const read = [...draft.edgeData].filter(([, column]) => column.numberCount > column.badLines.length);
  const numeric = [...read.map(([name]) => name), ...draft.unreadNumbers];
  const name = draft.weightName === undefined ? namedWeight(draft, names, options) : (draft.weightName ?? undefined);
  understood.weightChoices = [...new Set(name === undefined ? numeric : [name, ...numeric])];
  understood.weight = name;
  if (options.weights === 'ignore') return undefined;

  const unused = numeric.filter((other) => other !== name);
  const waysOut = unused.slice(0, 3).map(asWeight);
  if (name === undefined && options.weights !== 'strength' && draft.edgeCount > 0) {
    throw new Refusal(draft.file, 'There is no weight to convert.', { waysOut: [...waysOut, IGNORE] });
  }
  if (unused.length > 0 && !options.weightColumn) {
    const columns = `The numeric ${unused.length > 1 ? 'columns' : 'column'} ${quoteSome(unused)} went unused`;
    const effect = name === undefined ? 'every edge counts 1' : `the weight is ${quote(name)}`;
    draft.notices.warn(`${columns}: ${effect}.`, undefined, waysOut);
  }
  return name;
}

function namedWeight(
  { file, edgeData }: Draft,
  names: readonly string[],
  { weightColumn }: ImportOptions,
): string | undefined {
  // An attribute called "value" or "strength" that holds only words is something else.
  const plausible = names.map((name) => (edgeData.get(name)?.numberCount || /weight/i.test(name) ? name : ''));
  const position = weightColumn ? findColumn({ file, header: names }, weightColumn) : findRole(plausible, 'weight');
  if (position !== undefined) return names[position];
  if (!weightColumn) return undefined;
  const known = names.length > 0 ? `They have ${quoteSome(names, 12)}.` : 'They have none.';
  throw new Refusal(file, `The edges have no attribute ${quote(weightColumn)}. ${known}`);
}

function asWeight(weightColumn: string): WayOut {
  return /^(dist|length|len$|cost|km$|miles)/i.test(weightColumn)
    ? { label: `use ${quote(weightColumn)} as a distance`, options: { weightColumn, weights: 'gaussian' } }
    : { label: `use ${quote(weightColumn)} as the weight`, options: { weightColumn } };
}

function checkedNumbers(draft: Draft, column: NumberCollector): Float64Array {
  if (!column.firstBad) return column.finish(draft.file, draft.edgeCount);
  const { text, line } = column.firstBad;
  const reason = `The weight ${quote(text)} is not a finite number. Correct it, or leave it empty to count as 1.`;
  throw new Refusal(draft.file, reason, { line, all: Lines.of(column.badLines), waysOut: [IGNORE] });
}

/** @returns the edges to drop, whose values become NaN */
function settleNegatives(
  draft: Draft,
  { firstNegative, negativeLines }: NumberCollector,
  values: Float64Array,
  { negativeWeights }: ImportOptions,
): Set<number> {
  if (!firstNegative) return new Set();
  const all = Lines.of(negativeLines);
  if (negativeWeights === 'refuse') {
    throw new Refusal(
      draft.file,
      `The weight ${firstNegative.text.slice(0, 60)} is negative, but Sonde needs weights of 0 or more.`,
      {
        line: firstNegative.line,
        all,
        waysOut: [
          { label: 'use absolute values', options: { negativeWeights: 'absolute' } },
          { label: 'drop those edges', options: { negativeWeights: 'drop' } },
          IGNORE,
        ],
      },
    );
  }
  const edges = [...values.keys()].filter((edge) => values[edge] < 0);
  const drop = negativeWeights === 'drop';
  for (const edge of edges) values[edge] = drop ? NaN : -values[edge];
  const count = formatCount(edges.length, 'edge');
  draft.notices.note(drop ? `Dropped ${count} of negative weight.` : `Took the absolute weight of ${count}.`, all);
  return new Set(drop ? edges : []);
}

function invert(draft: Draft, distances: Float64Array): void {
  const zero = new Lines();
  for (let edge = 0; edge < distances.length; edge++) {
    distances[edge] = 1 / Math.abs(distances[edge]);
    if (distances[edge] === Infinity && draft.sources[edge] !== draft.targets[edge]) zero.add(draft.edgeLines[edge]);
  }
  if (zero.lineCount === 0) return;
  const waysOut: WayOut[] = [{ label: 'use a Gaussian kernel', options: { weights: 'gaussian' } }];
  throw new Refusal(draft.file, 'The distance 0 has no inverse.', { line: zero.lines[0], all: zero, waysOut });
}

/** w = exp(−(d / width)²) */
function applyKernel(draft: Draft, distances: Float64Array, chosenWidth?: number): void {
  const known = distances.filter((distance, edge) => distance >= 0 && draft.sources[edge] !== draft.targets[edge]);
  const width = chosenWidth ?? (known.reduce((mean, distance) => mean + distance / known.length, 0) || 1);
  for (let edge = 0; edge < distances.length; edge++) {
    distances[edge] = Math.max(Math.exp(-((distances[edge] / width) ** 2)), LEAST_GAUSSIAN_WEIGHT);
  }
  draft.notices.note(`Distances became weights through a Gaussian kernel of width ${Number(width.toPrecision(4))}.`);
}
