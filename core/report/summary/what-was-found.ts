import { formatCount, formatPercent } from '../../numbers';
import { joinWords } from '../../formats/report';
import type { ClassResult, ValueResult } from '../../goals/estimates';
import type { Plan } from '../../project/plan';
import { errorOf, finalObjective } from '../../workflows/plan/figures';
import { sentences, strong, type Optional, type Text } from '../blocks';
import type { Material } from '../material';
import { classesByCount, estimatedNodes, leadingNodes, meanOver, searchOf, type Search } from '../outcomes';
import { nameById } from '../picks';
import { checks, inSentence, listOf, nodeName, nodes, number, quoted } from '../wording';

const MOST_CLASSES = 4;
const MOST_POSITIVES = 10;
const MOST_LEADS = 3;
const NOTHING_TOLD = 'The answers so far tell nothing about the nodes in question.';

export function whatWasFound(material: Material): Text {
  const { estimates, planning } = material;
  if (!estimates) {
    return sentences('No check has an answer yet, so there are no estimates.', planning && outlookOf(planning.plan));
  }
  if (estimates.kind === 'values') return valuesFound(material, estimates);
  const search = searchOf(material);
  return search ? positivesFound(material, search) : classesFound(estimates);
}

function outlookOf(plan: Plan): Optional<Text> {
  const [before, after] = [plan.initialObjective, finalObjective(plan)].map((objective) => errorOf(plan, objective));
  if (plan.picks.length === 0 || after === undefined) return undefined;
  const change =
    before === undefined
      ? `is ${number(after)}`
      : ['falls by ', strong(formatPercent(1 - after / before)), `, from ${number(before)} to ${number(after)}`];
  return ['Once the answers are in, the expected error at a typical node ', change, ' on the model’s own scale.'];
}

function valuesFound(material: Material, { mean, used }: ValueResult): Text {
  const all = estimatedNodes(material);
  if (all.length === 0) return NOTHING_TOLD;
  const [lowest, highest] = [-1, 1].map((sign) => leadingNodes(all, 1, (node) => sign * mean[node])[0]);
  const shown = (node: number): string => number(mean[node], 4);
  const at = (node: number): Text => [strong(shown(node)), ` (${place(material, node)})`];
  const opening = `From ${formatCount(used, 'answer')}, ${formatCount(all.length, 'node has', 'nodes have')} an estimate.`;
  if (shown(lowest) === shown(highest)) return `${opening} It is ${shown(lowest)} everywhere so far.`;
  const average = meanOver(all, (node) => mean[node]);
  return [opening, ' The estimates run from ', at(lowest), ' to ', at(highest), `, and average ${number(average, 4)}.`];
}

/** A bare number would read as another figure. */
function place({ network }: Material, node: number): string {
  const name = inSentence(nodeName(network, node));
  return /\p{L}/u.test(name) ? name : `node ${name}`;
}

function classesFound(estimates: ClassResult): Text {
  const classes = classesByCount(estimates);
  const total = classes.reduce((sum, { count }) => sum + count, 0);
  const opening = `From ${formatCount(estimates.used, 'answer')}, ${nodes(total)} ${total === 1 ? 'is' : 'are'} sorted into`;
  if (classes.length === 0) return NOTHING_TOLD;
  if (classes.length === 1) return `${opening} the class ${quoted(classes[0].name)}, the only one so far.`;
  const shown = classes.slice(0, classes.length > MOST_CLASSES + 1 ? MOST_CLASSES : undefined);
  const rest = total - shown.reduce((sum, { count }) => sum + count, 0);
  const parts = shown.map(({ name, count }) => `${number(count)} (${formatPercent(count / total)}) in ${quoted(name)}`);
  if (rest > 0) parts.push(`${number(rest)} in the ${classes.length - shown.length} others`);
  return [`${opening} `, strong(formatCount(classes.length, 'class', 'classes')), `: ${joinWords(parts)}.`];
}

function positivesFound(material: Material, { name, checks: made, found, chanceOf }: Search): Text {
  if (found.length === 0) return `${checks(made)} found no member of the class ${quoted(name)} so far.`;
  const names = found.map((id) => nameById(material, id));
  const members = strong(formatCount(found.length, 'member'));
  const likeliest = chanceOf
    ? leadingNodes(estimatedNodes(material, { unanswered: true }), MOST_LEADS, chanceOf).map(
        (node) => `${place(material, node)} (${formatPercent(chanceOf(node))})`,
      )
    : [];
  return sentences(
    [`${checks(made)} found `, members, ` of the class ${quoted(name)}: ${listOf(names, MOST_POSITIVES)}.`],
    likeliest.length > 0 && `Of the unchecked nodes, the best chance lies with ${joinWords(likeliest)}.`,
  );
}
