import type { NodeAttachment } from '../../attachment/results';
import type { Colouring, Marks, ScaleColouring } from '../../charts/graph/scene';
import { idTable, type Network } from '../../graph/network';
import { withUnit } from '../../numbers';
import { checkedNodes } from '../../project/answers';
import { uncertaintyOf, type Estimates } from '../../goals/estimates';
import { nodesInRole } from '../../workflows/plan/constraints';
import { figure, paragraph, present, type Optional, type Picture } from '../blocks';
import type { Material } from '../material';
import { chanceOfPositive } from '../estimated-nodes';
import { answersByPick, isPlanStale } from '../picks';
import { graphPicture } from '../pictures';
import { defineSection } from '../section';
import { inSentence, number, quoted, titleIn } from '../wording';

const NO_EVIDENCE = 'No evidence';
/** More badges than this would hide the graph. */
const MOST_NUMBERED = 30;

export const graph = defineSection({
  id: 'graph',
  title: 'The network',
  description: 'A picture of the graph, with the picks, the estimates and their uncertainty.',
  isStale: isPlanStale,
  async write(material) {
    const { network, estimates, planning, positions } = material;
    const [checked, picks] = [checkedMarks(material), pickMarks(material)];
    const introduction = paragraph(
      network.coordinates
        ? 'Nodes stand where the data places them.'
        : `${network.construction ? 'Similar' : 'Linked'} nodes are drawn near each other; beyond that, a node’s place means nothing.`,
      picks && planning!.stale && 'The planned checks are those of a stale plan.',
    );
    const drawer =
      (large: boolean) =>
      (colouring: Colouring | undefined, ...marks: Optional<Marks>[]): Promise<Picture> =>
        graphPicture(network, positions!, { colouring, marks: present(marks) }, { large });
    const [draw, drawLarge] = [drawer(false), drawer(true)];

    if (!estimates && !picks && material.attachment) {
      const caption = 'How likely each node is to link to a newcomer of whom nothing is known.';
      return { blocks: [introduction, figure(caption, await draw(attachmentColouring(network, material.attachment)))] };
    }
    if (!estimates) {
      const caption = picks ? 'The network, with the planned checks.' : 'The network.';
      const plain = figure(caption, await drawLarge(undefined, picks && forbiddenMarks(material), checked, picks));
      return { blocks: [introduction, plain], illustration: picks && plain };
    }
    const search = material.conclusions?.search;
    if (search) {
      const chanceOf = chanceOfPositive(material);
      const found = material.question.answers.filter(({ label }) => label === search.name);
      const nodes = found.flatMap(({ id }) => idTable(network).get(id) ?? []);
      const finds: Marks = { label: 'Found', style: 'found', nodes };
      const answered = figure('What the checks have found.', await draw(answerColouring(material), picks));
      const chances =
        chanceOf &&
        figure(
          `Each node’s chance of being of the class ${quoted(search.name)}.`,
          await drawLarge({ ...scaleColouring('Chance', estimates, chanceOf), chances: true }, finds),
        );
      return {
        estimated: !estimates.exact,
        blocks: [introduction, answered, chances],
        illustration: chances || answered,
      };
    }
    const [shading, doubt] =
      estimates.kind === 'values'
        ? ['Each node’s estimated value.', 'the standard deviation of each estimate']
        : ['Each node’s estimated class, paler where it is less sure.', 'the chance that each node’s class is wrong'];
    const [above, unit] = [material.question.label.conclusions?.above, material.conclusions?.measure?.unit];
    const chanceAbove = estimates.kind === 'values' && estimates.scaleKnown && estimates.chanceAbove;
    const shaded = figure(shading, await drawLarge(estimateColouring(material, estimates), checked));
    return {
      estimated: !estimates.exact,
      illustration: shaded,
      blocks: [
        introduction,
        shaded,
        figure(
          `Where the doubt lies: ${doubt}${picks ? ', with the checks still to make' : ''}.`,
          await draw(
            scaleColouring(titleIn('Uncertainty', unit), estimates, (node) => uncertaintyOf(estimates, node)),
            checked,
            picks,
          ),
        ),
        chanceAbove &&
          figure(
            `Each node’s chance of being above ${withUnit(number(above!, 6), unit)}.`,
            await draw({ ...scaleColouring('Chance', estimates, (node) => chanceAbove[node]), chances: true }, checked),
          ),
      ],
    };
  },
});

function checkedMarks({ network, question }: Material): Optional<Marks> {
  const answered = checkedNodes(question, network).map(({ node }) => node);
  const nodes = answered.concat(nodesInRole(question.plan.constraints, 'observed', network));
  return nodes.length > 0 && { label: 'Checked', style: 'checked', nodes };
}

function forbiddenMarks({ network, question }: Material): Marks {
  return { label: 'Forbidden', style: 'forbidden', nodes: nodesInRole(question.plan.constraints, 'forbid', network) };
}

function pickMarks({ network, question, planning }: Material): Optional<Marks> {
  if (!planning) return undefined;
  const { plan } = planning;
  const { members } = planning.nodes;
  const answers = answersByPick(question, plan);
  const ids = plan.picks.flatMap(({ id }, at) => (answers.has(id) ? [] : (members?.[at] ?? [id])));
  const nodes = ids.flatMap((id) => idTable(network).get(id) ?? []);
  // The numbers are those of the plan's table only while no pick is missing.
  const numbered = !members && nodes.length === plan.picks.length && nodes.length <= MOST_NUMBERED;
  const label = members ? 'Covered by a planned check' : `Planned check${numbered ? ', numbered in order' : ''}`;
  return nodes.length > 0 && { label, style: 'pick', nodes, numbered };
}

function estimateColouring({ conclusions }: Material, estimates: Estimates): Colouring {
  const { quantity = 'Estimate', unit } = conclusions?.measure ?? {};
  const common = { title: titleIn(inSentence(quantity), unit), missing: NO_EVIDENCE };
  const { evidence } = estimates;
  if (estimates.kind === 'values') {
    return { ...common, kind: 'scale', values: estimates.mean.map((mean, node) => (evidence[node] ? mean : NaN)) };
  }
  const { predicted, confidence, classes } = estimates;
  const values = predicted.map((label, node) => (evidence[node] ? label : -1));
  return { ...common, kind: 'categories', values, names: classes.map(inSentence), confidence };
}

/** Each class in the colour that the window gives it. */
function answerColouring({ question, network }: Material): Colouring {
  const values = new Int32Array(network.ids.length).fill(-1);
  for (const { node, label } of checkedNodes(question, network)) values[node] = label!;
  return { kind: 'categories', title: 'Answer', values, names: question.classes.map(inSentence), missing: 'Unchecked' };
}

function scaleColouring(title: string, { evidence }: Estimates, valueOf: (node: number) => number): ScaleColouring {
  const values = new Float64Array(evidence.length).map((_, node) => valueOf(node));
  return { kind: 'scale', title, values, missing: NO_EVIDENCE };
}

function attachmentColouring(network: Network, { ids, p }: NodeAttachment): Colouring {
  const values = new Float64Array(network.ids.length).fill(NaN);
  ids.forEach((id, at) => {
    const node = idTable(network).get(id);
    if (node !== undefined) values[node] = p[at];
  });
  return { kind: 'scale', title: 'Chance of a link', values, missing: 'Arrived later' };
}
