import { attributeText, idTable, type Attribute, type Network } from '../graph/network';
import { less, mean } from '../linalg/statistics';
import { dot, sum } from '../linalg/vectors';
import type { AnswerLabel } from '../goals/goal';
import { rollups } from 'd3-array';

type Labels = readonly { id: string; label?: AnswerLabel }[];

/** An agreement counts only if nodes drawn at random would reach it less often than this. */
const MOST_CHANCE = 0.01;

function pairsOf(network: Network, labels: Labels): { node: number; label: AnswerLabel }[] {
  return labels.flatMap(({ id, label }) => {
    const node = idTable(network).get(id);
    return node === undefined || label === undefined ? [] : { node, label };
  });
}

/** Those of the columns that hold at least this share of the labels, to the letter and not by chance. */
export function columnsHolding(
  network: Network,
  columns: readonly Attribute[],
  labels: Labels,
  share: number,
): Attribute[] {
  const given = pairsOf(network, labels);
  return columns.filter((column) => {
    const agreeing = given.filter(({ node, label }) => attributeText(column, node) === String(label));
    if (agreeing.length === 0 || agreeing.length < share * given.length) return false;
    const counts = new Map<string, number>();
    for (const value of column.values) counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
    const chance = agreeing.reduce(
      (product, { label }) => (product * counts.get(String(label))!) / network.ids.length,
      1,
    );
    return chance < MOST_CHANCE / columns.length;
  });
}

const FEWEST_ANSWERS = 8;
const LEAST_CORRELATION = 0.998;
const LEAST_AGREEMENT = 0.97;

/** The columns that all but equal the answers, if in another unit or under other names. */
export function nearCopies(network: Network, columns: readonly Attribute[], labels: Labels): string[] {
  const given = pairsOf(network, labels).slice(0, 2000);
  const answers = given.map(({ label }) => label);
  if (given.length < FEWEST_ANSWERS || new Set(answers).size < 2) return [];
  const isCopy = (column: Attribute): boolean => {
    const cells = given.map(({ node }) => column.values[node]);
    if (typeof answers[0] === 'string') return isRenaming(cells, answers);
    const [x, y] = [cells, answers]
      .map((values) => Float64Array.from(values, Number))
      .map((values) => less(values, mean(values)));
    return Math.abs(dot(x, y)) > LEAST_CORRELATION * Math.sqrt(dot(x, x) * dot(y, y));
  };
  return columns.filter(isCopy).map(({ name }) => name);
}

/** Whether the cells are the classes one for one, with enough repeats for that to mean something. */
function isRenaming(cells: readonly AnswerLabel[], classes: readonly AnswerLabel[]): boolean {
  const [count, distinct] = [classes, cells].map((values) => new Set(values).size);
  // Each cell beyond one for each class disagrees at least once.
  if (
    distinct < count ||
    cells.length < 4 * count ||
    cells.length - (distinct - count) < LEAST_AGREEMENT * cells.length
  )
    return false;
  const pairs = rollups(
    cells.keys(),
    ({ length }) => length,
    (at) => JSON.stringify([cells[at], classes[at]]),
  );
  const commonest = pairs
    .map(([, size]) => size)
    .sort((a, b) => b - a)
    .slice(0, count);
  return sum(commonest) >= LEAST_AGREEMENT * cells.length;
}
