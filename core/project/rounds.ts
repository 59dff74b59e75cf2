import type { Attribute, Network } from '../graph/network';
import type { ProjectDocument } from './document';
import { fingerprint, listDigester } from './fingerprint';
import type { Question } from './question';

type Questions = Pick<ProjectDocument, 'questions'>;

function readingsOf({ questions }: Questions, { rounds = [] }: Question): { column: string; round: Question }[] {
  return rounds.flatMap(({ question, column }) => {
    const round = questions.find(({ id }) => id === question);
    return round ? { column, round } : [];
  });
}

const digestOfReadings = listDigester(({ id, label }: Question['answers'][number]) => [id, label]);

/** A fingerprint of the columns that earlier rounds give a question, if there are any. */
export function roundsFingerprint(document: Questions, question: Question): string | undefined {
  const readings = readingsOf(document, question);
  return readings.length > 0
    ? fingerprint(readings.map(({ column, round }) => [column, digestOfReadings(round.answers)]))
    : undefined;
}

/** The network as a question sees it: with a column for each earlier round, which is empty where that has no answer. */
export function withRounds<Nodes extends Pick<Network, 'ids' | 'attributes'>>(
  network: Nodes,
  document: Questions,
  question: Question,
): Nodes {
  const columns = readingsOf(document, question).map(({ column: name, round }): Attribute => {
    const labels = new Map(round.answers.map(({ id, label }) => [id, label]));
    return round.answers.some(({ label }) => typeof label === 'string')
      ? { name, kind: 'text', values: network.ids.map((id) => String(labels.get(id) ?? '')) }
      : { name, kind: 'number', values: Float64Array.from(network.ids, (id) => Number(labels.get(id) ?? NaN)) };
  });
  if (columns.length === 0) return network;
  const own = network.attributes.filter(({ name }) => !columns.some((column) => column.name === name));
  return { ...network, attributes: [...own, ...columns] };
}
