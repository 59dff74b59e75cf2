// The time and the recall of the search for nearest neighbours, on wide tables and on documents.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tfIdf } from '../core/features/text';
import { readTable } from '../core/formats/table/table';
import { squaredDistance, type Points } from '../core/graph/kd-tree';
import { nearestNeighbours, type Neighbours } from '../core/graph/nearest-neighbours';
import { nearestByCosine } from '../core/graph/neighbours/cosine';
import { rowOf, sparseDot, toDense, type SparseRows } from '../core/linalg/sparse';
import { unmonitored } from '../core/monitor';
import { createRandom, randomIndex, randomNormal } from '../core/random';
import { isWanted, options } from './support/options';
import { seconds, startTable } from './support/table';

const ROWS = 100_000;
const K = 5;
/** The rows whose neighbours are checked against all others. */
const CHECKED = 200;

const row = startTable('case', 'rows', 'search', 'CPU time', 'recall', 'distance against the nearest');

/** @param squaresFrom the squared distance from a row to every row */
function measure(
  name: string,
  size: number,
  search: () => Neighbours,
  squaresFrom: (row: number) => Float64Array,
): void {
  const before = process.cpuUsage();
  const { indices, exact } = search();
  const { user, system } = process.cpuUsage(before);
  const random = createRandom(1);
  let [hits, found, best] = [0, 0, 0];
  for (let checked = 0; checked < CHECKED; checked++) {
    const point = randomIndex(random, size);
    const squares = squaresFrom(point);
    const nearest = squares.toSorted().subarray(1, K + 1);
    indices.subarray(K * point, K * (point + 1)).forEach((other, rank) => {
      if (squares[other] <= nearest[K - 1] + 1e-12) hits++;
      found += Math.sqrt(squares[other]);
      best += Math.sqrt(nearest[rank]);
    });
  }
  const recall = (hits / (K * CHECKED)).toFixed(3);
  row(name, size, exact ? 'exact' : 'approximate', seconds((user + system) / 1e6), recall, (found / best).toFixed(4));
}

/** Each column mixes a few causes, and has noise of a third of their size. Without causes, all is noise. */
function table(dimensions: number, causes: number): Points {
  const random = createRandom(dimensions);
  const mixing = Float64Array.from({ length: dimensions * causes }, () => randomNormal(random) / Math.sqrt(causes));
  const values = new Float64Array(ROWS * dimensions);
  for (let point = 0; point < ROWS; point++) {
    const own = Float64Array.from({ length: causes }, () => randomNormal(random));
    for (let axis = 0; axis < dimensions; axis++) {
      let value = random() - 0.5;
      for (let cause = 0; cause < causes; cause++) value += mixing[axis * causes + cause] * own[cause];
      values[point * dimensions + axis] = value;
    }
  }
  return { values, dimensions };
}

for (const [dimensions, causes] of [
  [8, 0],
  [30, 0],
  [50, 10],
  [100, 20],
  [768, 20],
]) {
  const name = `${dimensions}-columns-${causes ? `${causes}-causes` : 'noise'}`;
  if (!isWanted(name)) continue;
  const points = table(dimensions, causes);
  const squaresFrom = (point: number): Float64Array =>
    new Float64Array(ROWS).map((_, other) => squaredDistance(points, point, other, Infinity));
  measure(name, ROWS, () => nearestNeighbours(points, K), squaresFrom);
}

function measureTexts(name: string, texts: readonly string[], mostProducts?: number): void {
  let rows: SparseRows & { width: number };
  function search(): Neighbours {
    rows = tfIdf(texts);
    return nearestByCosine(rows, [...texts.keys()], K, unmonitored, mostProducts);
  }
  measure(name, texts.length, search, (text) => {
    const own = toDense(rowOf(rows, text), rows.width);
    return Float64Array.from(texts, (_, other) => Math.max(0, 2 - 2 * sparseDot(rowOf(rows, other), own)));
  });
}

const abstracts: string[] = [];
for (const review of ['depression', 'nudging', 'software']) {
  const bytes = readFileSync(join(options.shared, 'data', 'attributed', `review-${review}`, 'nodes.csv'));
  const [, , titles, bodies] = (await readTable({ name: review, bytes })).columns;
  abstracts.push(...titles.map((title, at) => `${title} ${bodies[at]}`).filter((_, at) => bodies[at]));
}
if (isWanted('abstracts')) measureTexts('abstracts', abstracts);
// The index gets the share of all pairs that it has among 100,000 texts.
if (isWanted('abstracts-cut')) measureTexts('abstracts-cut', abstracts, (6000 * abstracts.length ** 2) / ROWS);
if (isWanted('mixed-abstracts')) {
  const random = createRandom(1);
  const anyOf = <Item>(items: readonly Item[]): Item => items[randomIndex(random, items.length)];
  const words = abstracts.map((text) => text.split(' '));
  const texts = Array.from({ length: ROWS }, () => {
    const sources = [anyOf(words), anyOf(words), anyOf(words)];
    return Array.from({ length: 200 }, () => anyOf(anyOf(sources))).join(' ');
  });
  measureTexts('mixed-abstracts', texts);
}
