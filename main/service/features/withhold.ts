import type { Outcome } from '../../../core/workflows/update/withhold';
import type { CallContext } from '../context';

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
