import { formatCount } from '../numbers';
import { applyKernel } from '../graph/distance-weights';
import type { Construction } from '../graph/network';
import type { Draft } from './draft';
import type { NumberCollector } from './numbers';
import type { ImportOptions } from './options';
import { Lines, Refusal } from './problems';
import { quote, quoteSome, type Understanding, type WayOut } from './report';
import { findColumn } from './table/columns';
import { findRole, suggests } from './table/names';

export const IGNORE_WEIGHTS: WayOut = { label: 'ignore the weights', options: { weights: 'ignore' } };

/**
 * The signs of the edges, if they have any: those of the chosen column, or of one with negative numbers that is named
 * like a rating, or is a weight in whole numbers with dates. Other negative weights may be correlations or slips.
 */
export function edgeSigns(draft: Draft, options: ImportOptions, understood: Understanding): Float64Array | undefined {
  const names = [...draft.edgeData.keys()];
  const chosen = options.signColumn && (draft.signName ?? requireEdgeAttribute(draft, options.signColumn));
  if (!chosen && (options.weightColumn || options.weights || options.negativeWeights !== 'refuse')) return undefined;
  const rating = draft.signName ?? (draft.weightName === undefined ? names[findRole(names, 'sign') ?? -1] : undefined);
  const name = chosen || rating || (draft.edgeDates && draft.weightName);
  const column = name ? draft.edgeData.get(name) : undefined;
  if (!name || !column || (!chosen && !column.firstNegative)) return undefined;
  const signs = column.finish(draft.file, draft.edgeCount);
  if (!chosen && !rating && signs.some((sign) => sign % 1)) return undefined;
  const roles = understood.table?.roles;
  if (roles && !chosen && !rating) roles.sign = roles.weight;
  if (roles && roles.sign === roles.weight) roles.weight = undefined;
  if (draft.weightName === name || (!options.weightColumn && findRole([name], 'weight') === 0)) draft.weightName = null;
  draft.edgeData.delete(name);
  const unsigned = Lines.of(draft.edgeLines.filter((_, edge) => Number.isNaN(signs[edge])));
  draft.notices.warn(
    `${formatCount(unsigned.lineCount, 'tie has', 'ties have')} no number in ${quote(name)}, and so no sign.`,
    unsigned,
  );
  draft.notices.note(
    `${quote(name)} has signs, so it is no strength. Nodes are linked by the fact of a tie, and the sums that each gave and received are attributes.`,
  );
  return signs;
}

/** The strength of each listed edge, with 0 for an edge that is to be dropped. Counts are yet to take their logarithm. */
export function edgeStrengths(draft: Draft, options: ImportOptions, understood: Understanding): Float64Array {
  const name = chooseWeight(draft, options, understood);
  const column = name === undefined ? undefined : draft.edgeData.get(name);
  if (!column) return new Float64Array(draft.edgeCount).fill(1);
  const values = checkedNumbers(draft, column);
  const dropped = new Uint8Array(values.length);
  for (const edge of settleNegatives(draft, name!, values, options)) dropped[edge] = 1;
  const far = draft.holdsDistances || suggests(name!, 'distance');
  const meaning = (understood.weightMeaning = options.weights ?? (far ? 'distance' : 'strength'));
  if (far && !options.weights) {
    const waysOut: WayOut[] = [{ label: 'use it as a strength', options: { weights: 'strength' } }];
    draft.notices.warn(
      `Read ${quote(name!)} as a distance: the smaller it is, the more alike the two nodes.`,
      undefined,
      waysOut,
    );
  }
  if (meaning === 'distance') keepNearest(draft, values, options.neighbours, dropped);
  if (meaning === 'distance' || meaning === 'gaussian' || meaning === 'inverse')
    convert(draft, values, meaning, options.kernelWidth);

  const missing = new Lines();
  const zero = new Lines();
  for (let edge = 0; edge < values.length; edge++) {
    if (values[edge] === 0) zero.add(draft.edgeLines[edge]);
    if (!Number.isNaN(values[edge])) continue;
    values[edge] = dropped[edge] ? 0 : 1;
    if (!dropped[edge]) missing.add(draft.edgeLines[edge]);
  }
  draft.notices.warn(`Dropped ${formatCount(zero.lineCount, 'edge')} of weight 0. The nodes are kept.`, zero);
  draft.notices.warn(`Gave the weight 1 to ${formatCount(missing.lineCount, 'edge')} without one.`, missing);
  return values;
}

function chooseWeight(draft: Draft, options: ImportOptions, understood: Understanding): string | undefined {
  const read = [...draft.edgeData].filter(([, column]) => column.numberCount > column.badLines.length);
  const numeric = [...read.map(([name]) => name), ...draft.unreadNumbers];
  const name = draft.weightName === undefined ? namedWeight(draft, options) : (draft.weightName ?? undefined);
  understood.weightChoices = [...new Set(name === undefined ? numeric : [name, ...numeric])];
  understood.weight = name;
  if (options.weights === 'ignore') return undefined;

  const unused = numeric.filter((other) => other !== name);
  const waysOut = unused.slice(0, 3).map(asWeight);
  if (name === undefined && (options.weights ?? 'strength') !== 'strength' && draft.edgeCount > 0) {
    throw new Refusal(draft.file, 'There is no weight to convert.', { waysOut: [...waysOut, IGNORE_WEIGHTS] });
  }
  if (unused.length > 0 && !options.weightColumn) {
    const columns = `The numeric ${unused.length > 1 ? 'columns' : 'column'} ${quoteSome(unused)} went unused`;
    const effect = name === undefined ? 'every edge counts 1' : `the weight is ${quote(name)}`;
    draft.notices.warn(`${columns}: ${effect}.`, undefined, waysOut);
  }
  return name;
}

function namedWeight(draft: Draft, { weightColumn }: ImportOptions): string | undefined {
  if (weightColumn) return requireEdgeAttribute(draft, weightColumn);
  // An attribute called "value" or "strength" that holds only words is something else.
  const names = [...draft.edgeData].flatMap(([name, { numberCount }]) =>
    numberCount || /weight/i.test(name) ? name : [],
  );
  return names[findRole(names, 'weight') ?? -1];
}

function requireEdgeAttribute({ file, edgeData }: Draft, choice: string): string {
  const names = [...edgeData.keys()];
  const position = findColumn({ file, header: names }, choice);
  if (position !== undefined) return names[position];
  throw new Refusal(file, `The edges have no attribute ${quote(choice)}. They have ${quoteSome(names, 12) || 'none'}.`);
}

function asWeight(weightColumn: string): WayOut {
  if (suggests(weightColumn, 'distance'))
    return { label: `use ${quote(weightColumn)} as a distance`, options: { weightColumn, weights: 'distance' } };
  return suggests(weightColumn, 'time')
    ? { label: `date the edges by ${quote(weightColumn)}`, options: { timeColumn: weightColumn } }
    : { label: `use ${quote(weightColumn)} as the weight`, options: { weightColumn } };
}

function checkedNumbers(draft: Draft, column: NumberCollector): Float64Array {
  if (!column.firstBad) return column.finish(draft.file, draft.edgeCount);
  const { text, line } = column.firstBad;
  const reason = `The weight ${quote(text)} is not a finite number. Correct it, or leave it empty to count as 1.`;
  throw new Refusal(draft.file, reason, { line, all: Lines.of(column.badLines), waysOut: [IGNORE_WEIGHTS] });
}

/** @returns the edges to drop, whose values become NaN */
function settleNegatives(
  draft: Draft,
  name: string,
  values: Float64Array,
  { negativeWeights }: ImportOptions,
): number[] {
  const { firstNegative } = draft.edgeData.get(name)!;
  if (!firstNegative) return [];
  const edges = [...values.keys()].filter((edge) => values[edge] < 0);
  const all = Lines.of(edges.map((edge) => draft.edgeLines[edge]));
  if (negativeWeights === 'refuse') {
    throw new Refusal(
      draft.file,
      `The weight ${firstNegative.text.slice(0, 60)} is negative, but Sonde needs weights of 0 or more.`,
      {
        line: firstNegative.line,
        all,
        waysOut: [
          { label: 'link by the fact of a tie, and keep the signs as attributes', options: { signColumn: name } },
          { label: 'use absolute values', options: { negativeWeights: 'absolute' } },
          { label: 'drop those edges', options: { negativeWeights: 'drop' } },
          IGNORE_WEIGHTS,
        ],
      },
    );
  }
  const drop = negativeWeights === 'drop';
  for (const edge of edges) values[edge] = drop ? NaN : -values[edge];
  const count = formatCount(edges.length, 'edge');
  draft.notices.note(drop ? `Dropped ${count} of negative weight.` : `Took the absolute weight of ${count}.`, all);
  return drop ? edges : [];
}

/** Where every pair has a distance, the many far nodes would outweigh the few near ones, so their edges are dropped. */
function keepNearest(
  { ids, sources, targets, notices }: Draft,
  distances: Float64Array,
  count: number,
  dropped: Uint8Array,
): void {
  if (ids.length <= count + 1 || distances.length < 0.45 * ids.length * (ids.length - 1)) return;
  const around = ids.map(() => new Map<number, number>());
  distances.forEach((distance, edge) => {
    if (sources[edge] === targets[edge] || Number.isNaN(distance)) return;
    around[sources[edge]].set(targets[edge], distance);
    around[targets[edge]].set(sources[edge], distance);
  });
  const reach = around.map((others) => Float64Array.from(others.values()).sort()[count - 1] ?? Infinity);
  notices.note(
    `Nearly every pair has a distance, so each node was joined to its ${formatCount(count, 'nearest neighbour')}.`,
  );
  distances.forEach((distance, edge) => {
    if (distance > Math.max(reach[sources[edge]], reach[targets[edge]])) [distances[edge], dropped[edge]] = [NaN, 1];
  });
}

function convert(draft: Draft, distances: Float64Array, kernel: Construction['kernel'], kernelWidth?: number): void {
  const width = applyKernel(distances, { kernel, kernelWidth });
  if (kernel !== 'inverse') {
    const formula = kernel === 'gaussian' ? 'exp(−(d / width)²)' : '1 / (1 + d / width)';
    return draft.notices.note(
      `Distances d became the weights ${formula}, with a width of ${Number(width.toPrecision(4))}.`,
    );
  }
  const isZero = (_: number, edge: number): boolean =>
    Math.abs(distances[edge]) === Infinity && draft.sources[edge] !== draft.targets[edge];
  const zero = Lines.of(draft.edgeLines.filter(isZero));
  if (zero.lineCount === 0) return;
  const waysOut: WayOut[] = [{ label: 'use 1 / (1 + d / width)', options: { weights: 'distance' } }];
  throw new Refusal(draft.file, 'The distance 0 has no inverse.', { line: zero.lines[0], all: zero, waysOut });
}
