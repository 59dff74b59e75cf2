import { joinWords } from '../../formats/report';
import type { ValueResult } from '../../goals/estimates';
import { formatPercent, formatWithin, withUnit } from '../../numbers';
import type { Search } from '../../workflows/conclusions/search';
import { describeSearch, totalRows, type TotalRow } from '../../workflows/conclusions/wording';
import { sentences, strong, type Text } from '../blocks';
import type { Material } from '../material';
import { chanceOfPositive, estimatedNodes, leadingNodes, typicalMargin } from '../estimated-nodes';
import { inSentence, nodeName, number, quoted, withMinus } from '../wording';

const MOST_CLASSES = 5;
const MOST_LEADS = 3;

/** What page one's leading sentence leaves out. */
export function whatWasFound(material: Material): Text {
  const { estimates, conclusions } = material;
  if (!estimates || !conclusions) return [];
  if (conclusions.search) return positivesFound(material, conclusions.search);
  const rows = totalRows(conclusions);
  return estimates.kind === 'values' ? valuesFound(material, estimates, rows.slice(1)) : classesFound(rows);
}

function valuesFound(material: Material, estimates: ValueResult, rows: readonly TotalRow[]): Text {
  const totals = rows.map(({ title, estimate, interval, total }): Text => {
    const opinion = total.basis === 'model' ? ', in the model’s opinion' : '';
    const doubt = total.lower < total.upper ? ` (${withMinus(interval)})` : '';
    return [`${title}${opinion}: `, strong(withMinus(estimate)), `${doubt}.`];
  });
  return sentences(describeRange(material, estimates), ...totals);
}

function describeRange(material: Material, estimates: ValueResult): Text {
  const { mean } = estimates;
  const all = estimatedNodes(material);
  if (all.length === 0) return 'The answers so far tell nothing about the nodes in question.';
  const [lowest, highest] = [-1, 1].map((sign) => leadingNodes(all, 1, (node) => sign * mean[node])[0]);
  const margin = Math.min(typicalMargin(material, estimates) ?? Infinity, (mean[highest] - mean[lowest]) / 10);
  const shown = (node: number): string =>
    withMinus(
      withUnit(formatWithin(mean[node], Math.min(margin, Math.abs(mean[node]))), material.conclusions!.measure?.unit),
    );
  if (shown(lowest) === shown(highest)) return `The estimate is ${shown(lowest)} everywhere so far.`;
  const at = (node: number): Text => [strong(shown(node)), ` (${place(material, node)})`];
  return ['The estimates run from ', at(lowest), ' to ', at(highest), '.'];
}

/** A bare number would read as another figure. */
function place({ network }: Material, node: number): string {
  const name = inSentence(nodeName(network, node));
  return /\p{L}/u.test(name) ? name : `node ${name}`;
}

function classesFound(rows: readonly TotalRow[]): Text {
  if (rows.length === 0) return [];
  if (rows.length < 2) return 'No other class has been seen so far.';
  const shown = rows.slice(1, rows.length > MOST_CLASSES + 1 ? MOST_CLASSES : undefined);
  const parts = shown.map(({ title, estimate, share }) => `${estimate} (${share}) in ${quoted(title)}`);
  const rest = rows.slice(1 + shown.length);
  const others = rest.reduce((sum, { total }) => sum + total.estimate, 0);
  if (rest.length > 0) parts.push(`${number(others)} in ${rest.length} smaller classes`);
  return `${rows[0].total.basis === 'model' ? 'The model puts' : 'The audit puts'} ${joinWords(parts)}.`;
}

function positivesFound(material: Material, search: Search): Text {
  const chanceOf = chanceOfPositive(material);
  const likeliest = chanceOf
    ? leadingNodes(estimatedNodes(material, { unanswered: true }), MOST_LEADS, chanceOf).map(
        (node) => `${place(material, node)} (${formatPercent(chanceOf(node))})`,
      )
    : [];
  return sentences(
    describeSearch(search),
    likeliest.length > 0 && `Of the unchecked nodes, the model sees the best chance in ${joinWords(likeliest)}.`,
  );
}
