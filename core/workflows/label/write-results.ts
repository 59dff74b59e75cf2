import { idTable, type Attribute, type Network } from '../../graph/network';
import { checkedNodes, type Answer, type Subject } from '../../project/answers';
import { describeReviews } from '../../project/labelling/reviews';
import { estimateOf, probabilityOf, uncertaintyOf, type Estimates } from '../../goals/estimates';
import { asksForMeasurements, type Queue } from './queue';
import type { Question } from '../../project/question';
import { positionsBeyondAttributes, type Cell, type OutputTable } from '../../formats/writers/table';
import { formTitle } from '../plan/form';
import { goals } from '../../goals';
import { nodeName } from './subjects';

/** The results as columns of the node table. Cells are empty where there is no evidence. */
function estimateColumns(question: Question, network: Network, estimates: Estimates): Attribute[] {
  const { evidence } = estimates;
  const numbers = (name: string, value: (node: number) => number): Attribute => ({
    name,
    kind: 'number',
    values: new Float64Array(evidence.length).map((_, node) => (evidence[node] ? value(node) : NaN)),
  });
  const texts = (name: string, text: (node: number) => string): Attribute => ({
    name,
    kind: 'text',
    values: network.ids.map((_, node) => text(node)),
  });
  const answered = new Float64Array(evidence.length).fill(NaN);
  for (const { node, label } of checkedNodes(question, network)) answered[node] = label!;
  const common = [
    numbers('uncertainty', (node) => uncertaintyOf(estimates, node)),
    texts('evidence', (node) => String(evidence[node] > 0)),
  ];

  if (estimates.kind === 'values') {
    const { mean, lower, upper, chanceAbove, scaleKnown } = estimates;
    return [
      numbers('estimate', (node) => mean[node]),
      ...common,
      numbers('lower', (node) => (scaleKnown ? lower[node] : NaN)),
      numbers('upper', (node) => (scaleKnown ? upper[node] : NaN)),
      ...(chanceAbove ? [numbers('probability', (node) => (scaleKnown ? chanceAbove[node] : NaN))] : []),
      numbers('answer', (node) => answered[node]),
    ];
  }
  const positive = goals[question.goal].search ? estimates.classes.indexOf(question.positiveClass ?? '') : -1;
  const chance = (node: number): number => Number(probabilityOf(estimates, node, positive).toPrecision(6));
  return [
    texts('estimate', (node) => String(estimateOf(estimates, node) ?? '')),
    ...common,
    ...(positive < 0 ? [] : [numbers('probability', chance)]),
    texts('answer', (node) => question.classes[answered[node]] ?? ''),
  ];
}

export function estimatesTable(question: Question, network: Network, estimates: Estimates): OutputTable {
  const columns = estimateColumns(question, network, estimates);
  function* rows(): Iterable<Cell[]> {
    for (const [node, id] of network.ids.entries()) yield [id, ...columns.map(({ values }) => values[node])];
  }
  return { header: ['id', ...columns.map(({ name }) => name)], rows: rows(), network };
}

const FORM_COLUMNS = ['id', 'label', 'status', 'note'];

/** A form to fill in and read back, with what the node table says about each node. */
export function queueTable({ items, measurements }: Queue, network: Network): OutputTable {
  const own = [...FORM_COLUMNS, 'reason'];
  const attributes = measurements ? [] : [...network.attributes, ...positionsBeyondAttributes(network)];
  const rows = items.map(({ id, reason }) => {
    const node = idTable(network).get(id)!;
    return [id, '', '', '', reason, ...attributes.map(({ values }) => values[node])];
  });
  const header = [...own, ...attributes.map(({ name }) => formTitle(name, own))];
  return { header, rows, network: measurements ? undefined : network };
}

/** Every answer, skip and note, in a form that can be read back. */
export function answersTable(question: Question, network: Pick<Network, 'ids'>): OutputTable {
  const mixed = asksForMeasurements(question);
  const rowOf = (answer: Partial<Answer> & Subject): Cell[] => {
    const { id, measurement, label, status, note, date = answer.time, reviewer, reviews = [] } = answer;
    return [
      mixed && !measurement ? nodeName(id) : id,
      label,
      status === 'uncheckable' ? 'cannot be checked' : status,
      note,
      date === undefined ? undefined : new Date(date).toISOString(),
      reviewer,
      describeReviews(reviews),
      measurement || idTable(network).has(id) ? undefined : 'stranded',
    ];
  };
  const rows = [
    ...(mixed ? question.plan.measured.map((answer) => ({ ...answer, measurement: true })) : []),
    ...question.answers,
    ...(question.notes ?? []).map(({ text, ...subject }) => ({ ...subject, note: text })),
  ];
  return { header: [...FORM_COLUMNS, 'time', 'reviewer', 'reviews', 'stranded'], rows: rows.map(rowOf) };
}
