import { attributeText, idTable, type Attribute, type Network } from '../../graph/network';
import { checkedNodes, type Answer, type Subject } from '../../project/answers';
import { describeReviews } from '../../project/labelling/reviews';
import { estimateOf, probabilityOf, uncertaintyOf, type Estimates } from '../../goals/estimates';
import { asksForMeasurements, type Queue } from './queue';
import type { Question } from '../../project/question';
import { writeCsv, type CsvCell } from '../../formats/csv-writer';
import { writeGraphml } from '../../formats/graphml-writer';
import { remarkColumns } from '../../formats/labels';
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
    const { mean, lower, upper, scaleKnown } = estimates;
    return [
      numbers('estimate', (node) => mean[node]),
      ...common,
      numbers('lower', (node) => (scaleKnown ? lower[node] : NaN)),
      numbers('upper', (node) => (scaleKnown ? upper[node] : NaN)),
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

export function writeEstimatesCsv(question: Question, network: Network, estimates: Estimates): Uint8Array {
  const columns = estimateColumns(question, network, estimates);
  function* rows(): Iterable<CsvCell[]> {
    for (const [node, id] of network.ids.entries()) yield [id, ...columns.map(({ values }) => values[node])];
  }
  return writeCsv(['id', ...columns.map(({ name }) => name)], rows());
}

/** The graph keeps all of its own columns; a result whose name is taken gets a prefix. */
export function writeEstimatesGraphml(question: Question, network: Network, estimates: Estimates): Uint8Array {
  const taken = new Set(network.attributes.map(({ name }) => name));
  const columns = estimateColumns(question, network, estimates);
  return writeGraphml(
    network,
    columns.map((column) => (taken.has(column.name) ? { ...column, name: `sonde ${column.name}` } : column)),
  );
}

const FORM_COLUMNS = ['id', 'label', 'status', 'note'];

/** A form to fill in and read back, with what the node table says about each node. */
export function writeQueueCsv({ items, measurements }: Queue, network: Network): Uint8Array {
  const attributes = measurements ? [] : network.attributes;
  const isTaken = (name: string): boolean =>
    [...FORM_COLUMNS, 'reason', ...Object.values(remarkColumns).flat()].includes(name.toLowerCase());
  const titles = attributes.map(({ name }) => (isTaken(name) ? `known ${name}` : name));
  const rows = items.map(({ id, reason }) => {
    const node = idTable(network).get(id)!;
    const known = attributes.map((column) =>
      column.kind === 'number' ? column.values[node] : attributeText(column, node),
    );
    return [id, '', '', '', reason, ...known];
  });
  return writeCsv([...FORM_COLUMNS, 'reason', ...titles], rows);
}

/** Every answer, skip and note, in a form that can be read back. */
export function writeAnswersCsv(question: Question, network: Pick<Network, 'ids'>): Uint8Array {
  const mixed = asksForMeasurements(question);
  const rowOf = (answer: Partial<Answer> & Subject): CsvCell[] => {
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
  return writeCsv([...FORM_COLUMNS, 'time', 'reviewer', 'reviews', 'stranded'], rows.map(rowOf));
}
