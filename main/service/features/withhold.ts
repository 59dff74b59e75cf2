import type { Outcome } from '../../../core/workflows/update/withhold';
import type { CallContext } from '../context';
import { findAttribute } from '../../../core/graph/network';
import { markOutcomeColumns, modelSettingsOf } from '../../../core/workflows/attributes';
import type { Question } from '../../../core/project/question';
import { columnsHolding } from '../../../core/workflows/copies';
import { questionOf } from '../../../core/project/document';

/** The columns that are the outcome, by its name or by holding every one of its labels, with what to tell the analyst. */
export async function outcomeColumns(
  { column, labels = [] }: Outcome,
  question: Question,
  { project }: CallContext,
): Promise<{ names: string[]; warnings: string[] }> {
  const network = await project.network();
  const named = findAttribute(network, column ?? '');
  const copied = columnsHolding(
    network,
    network.attributes.filter((other) => other !== named),
    labels,
    1,
  ).map(({ name }) => name);
  const used = modelSettingsOf(question, network).attributes ?? [];
  return {
    names: [...(named ? [named.name] : []), ...copied],
    warnings: copied
      .filter((name) => used.includes(name))
      .map((name) => `The column "${name}" equals the answers, so the model does not use it.`),
  };
}

/** Takes what is to be estimated out of a graph that Sonde made from a table, for good. @returns what to tell the analyst */
export async function keepOutOfGraph(outcome: Outcome, { project, side }: CallContext): Promise<string[]> {
  const remade = (await project.network()).construction && (await side.data.withhold(outcome));
  if (!remade) return [];
  const { network, notices } = remade;
  await project.edit('join the nodes without the answers', (draft, store) => {
    draft.network = store(network);
    const { source } = draft.data;
    if (!source) return;
    const columns = [...network.construction!.columns];
    const earlier = source.report.notices.filter(({ text }) => !/^(Joined each node|Left .* without edges)/.test(text));
    source.options.neighbourColumns = columns;
    source.report = { ...source.report, distanceColumns: columns, notices: [...earlier, ...notices] };
  });
  return [notices[0].text];
}

/** Keeps a column of true answers from the graph and from the question's model. @returns what to tell the analyst */
export async function withholdTruth(
  column: string | undefined,
  question: Question,
  context: CallContext,
): Promise<string[]> {
  const { names } = await outcomeColumns({ column }, question, context);
  // An undo must not hand the truth back to the model.
  await context.project.edit('', (draft) => markOutcomeColumns(questionOf(draft, question.id), names), {
    undoable: false,
  });
  return keepOutOfGraph({ column }, context);
}
