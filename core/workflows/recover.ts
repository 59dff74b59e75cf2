import { produce } from 'immer';
import { formatCount } from '../numbers';
import { quote } from '../formats/report';
import { goals } from '../goals';
import { graphFromEdges } from '../graph/graph';
import type { Network } from '../graph/network';
import type { Answer } from '../project/answers';
import { chunkIdsIn, type StoreChunk } from '../project/chunks';
import { answeredIds, createDocument, type ProjectDocument } from '../project/document';
import type { Change, History, Step } from '../project/history';
import { applyPatches, type Patch } from '../project/patches';
import { createQuestion } from '../project/question';

/** A project that has nothing but a network and these lists of answers, one a question. */
export function documentOf(lists: readonly Answer[][], network: string): ProjectDocument {
  return produce(createDocument('Recovered', { $chunk: network }), (draft) => {
    lists.forEach((answers, index) => setAnswers(draft as ProjectDocument, index, answers));
  });
}

/**
 * The document with the answers that the changes give and take back. Where a change is lost (`undefined`), positions
 * in the later ones no longer hold, so answers go by their ids and all else but a newer graph is left out.
 */
export function replayAnswers(
  { document, ...stacks }: History,
  changes: readonly (Change | undefined)[],
): ProjectDocument {
  const [done, undone]: Pick<Step, 'patches' | 'inverse'>[][] = [[...stacks.done], [...stacks.undone]];
  const lists = new Map<number, Map<string, Answer>>();
  const listOf = (index: number): Map<string, Answer> => {
    if (!lists.has(index))
      lists.set(index, new Map(document.questions[index]?.answers.map((answer) => [answer.id, answer])));
    return lists.get(index)!;
  };
  const answersIn = (patches: readonly Patch[] = []): [index: number, answer: Answer][] =>
    patches.flatMap((patch) =>
      patch.op === 'splice' && patch.path.length === 3 && patch.path[2] === 'answers'
        ? patch.items.map((item): [number, Answer] => [Number(patch.path[1]), item as Answer])
        : [],
    );
  const updates: Patch[] = [];
  const exchange = (removed?: readonly Patch[], added: readonly Patch[] = []): void => {
    updates.push(...added.filter(({ path }) => path.length === 1 && (path[0] === 'network' || path[0] === 'data')));
    for (const [index, { id }] of answersIn(removed)) listOf(index).delete(id);
    for (const [index, answer] of answersIn(added)) listOf(index).set(answer.id, answer);
  };
  for (const change of changes) {
    if (!change || change.kind === 'edit') done.push(change?.step ?? { patches: [], inverse: [] });
    if (change?.kind === 'redo') done.push(...undone.splice(-1));
    if (change?.kind === 'edit' || change?.kind === 'redo') exchange(done.at(-1)?.inverse, done.at(-1)?.patches);
    if (change?.kind !== 'undo') continue;
    exchange(done.at(-1)?.patches, done.at(-1)?.inverse);
    undone.push(...done.splice(-1));
  }
  return produce(applyPatches(document, updates), (draft) => {
    for (const [index, answers] of lists) setAnswers(draft as ProjectDocument, index, [...answers.values()]);
  });
}

function setAnswers({ questions }: ProjectDocument, index: number, answers: Answer[]): void {
  while (questions.length <= index)
    questions.push(createQuestion(`recovered ${questions.length}`, `Question ${questions.length + 1}`, 'values'));
  const question = questions[index];
  const names = answers.flatMap(({ label }) => (typeof label === 'string' ? label : []));
  question.answers = answers;
  question.classes = [...new Set([...question.classes, ...names])];
  if (names.length > 0 && goals[question.goal].numeric) question.goal = 'classes';
}

/** The document without whatever rests on a chunk that cannot be read, and a sentence on each loss. */
export function dropLostParts(
  saved: ProjectDocument,
  isReadable: (chunk: string) => boolean,
  store: StoreChunk,
): { document: ProjectDocument; losses: string[] } {
  const losses: string[] = [];
  const isLost = (part: unknown, what?: string): boolean => {
    const lost = ![...chunkIdsIn(part)].every(isReadable);
    if (lost && what) losses.push(`${what} is lost.`);
    return lost;
  };
  const document = produce(saved, (recipe) => {
    const draft = recipe as ProjectDocument;
    if (isLost(draft.network)) {
      const network = answeredNodes(saved);
      draft.network = store(network);
      delete draft.data.provenance;
      const way = `Import ${saved.data.source ? quote(saved.data.source.graph.name) : 'it'} again as a newer version, with any node table`;
      losses.push(
        `The graph is lost, so the project has only the ${formatCount(network.ids.length, 'node')} with an answer. ${way}.`,
      );
      for (const question of draft.questions) delete question.priorMatrix;
    }
    if (isLost(draft.data.provenance)) delete draft.data.provenance;
    if (isLost(draft.view.layout)) delete draft.view.layout;
    draft.arrivals.models = draft.arrivals.models.filter((model) => !isLost(model, `The model ${quote(model.name)}`));
    for (const question of draft.questions) {
      const { name, plan } = question;
      if (isLost(question.priorMatrix, `The prior matrix of ${quote(name)}`)) delete question.priorMatrix;
      if (!question.priorMatrix) delete plan.priorFile;
      if (isLost(plan.measurements, `The file of measurements of ${quote(name)}`)) delete plan.measurements;
      plan.plans = plan.plans.filter((made) => !isLost(made, `A plan of ${quote(name)}`));
    }
  });
  return { document, losses };
}

function answeredNodes(document: ProjectDocument): Network {
  const ids = answeredIds(document);
  const none = { sources: new Int32Array(0), targets: new Int32Array(0), weights: new Float64Array(0) };
  return { ids, graph: graphFromEdges(ids.length, none), attributes: [] };
}
