import { formatCount } from '../../../core/numbers';
import { dataCalls, type Inspection, type Preview } from '../../../core/contract/data';
import { SondeError } from '../../../core/errors';
import type { ImportOptions } from '../../../core/formats/options';
import { describeWarnings, quoteSome, type Notice } from '../../../core/formats/report';
import { withAttributesOf } from '../../../core/graph/network-edits';
import { summarize } from '../../../core/graph/summary';
import { amendRecord, strandedLabels, type ImportRecord } from '../../../core/project/data';
import { fingerprint } from '../../../core/project/fingerprint';
import type { ReadRequest, ReadResult } from '../../worker/jobs/data';
import { implement, type CallContext } from '../context';
import type { OpenProject } from '../open-project';

type Readable = Extract<ReadResult, { readable: true }> & Pick<ImportRecord, 'keptNodes'>;

/** Where the files with these hashes were read from. A project does not store paths, which would travel with it. */
const pathsByHash = new Map<string, string>();

export default implement(dataCalls, {
  async import({ file, nodes, ...options }, context) {
    const result = orRefuse(await readFiles({ file, nodes, options }, context));
    const source = recordOf(result, options) as ImportRecord;
    const name = source.graph.name.replace(/(?<=.)\.\w+(\.gz)?$/i, '');
    await context.createProject(name, result.network, (draft) => (draft.data.source = source));
    return { warnings: describeWarnings(result.report.notices, { flags: true }) };
  },

  async preview({ file, nodes, ...options }, context): Promise<Preview> {
    const result = await readFiles({ file, nodes, options }, context);
    if (!result.readable)
      return { readable: false, understood: result.understood, problem: result.problem, waysOut: result.waysOut };
    const stranded = context.hasProject ? strandedLabels(context.project.document.questions, result.network) : [];
    return { readable: true, understood: result.report, summary: summarize(result.network.graph), stranded };
  },

  async replace({ file, nodes, ...options }, context) {
    const { project } = context;
    const result = await keepNodeColumns(orRefuse(await readFiles({ file, nodes, options }, context)), project);
    const warnings = describeWarnings(result.report.notices, { flags: true });
    const { ids } = await project.network();
    const sameNodes =
      ids.length === result.network.ids.length && ids.every((id, node) => id === result.network.ids[node]);
    const source = recordOf(result, options, project.document.data.source);
    await project.edit('import the graph', (draft, store) => {
      draft.network = store(result.network);
      draft.data.source = source;
      // A prior from a file is held by position, so it cannot follow nodes that have moved.
      for (const question of draft.questions.filter(({ priorMatrix }) => priorMatrix && !sameNodes)) {
        delete question.priorMatrix;
        warnings.push(`The nodes have changed, so the prior matrix of "${question.name}" was removed. Load it again.`);
      }
    });
    const stranded = strandedLabels(project.document.questions, result.network);
    if (stranded.length > 0) {
      const gone = quoteSome([...new Set(stranded.map(({ id }) => id))], 20);
      warnings.push(
        `The new graph lacks the nodes of ${formatCount(stranded.length, 'label')}: ${gone}. They are kept in case the nodes return.`,
      );
    }
    return { warnings, stranded };
  },

  async inspect(_, { project }) {
    const { document } = project;
    const network = await project.network();
    const stranded = strandedLabels(document.questions, network);
    const given = document.questions.flatMap(({ answers }) => answers).filter(({ label }) => label !== undefined);
    const summary = project.memo('summary', fingerprint(document.network), () => summarize(network.graph));
    return { summary, labels: given.length - stranded.length, stranded, paths: pathsOf(document.data.source) };
  },
});

async function readFiles({ file, nodes, options }: ReadRequest, context: CallContext): Promise<ReadResult> {
  const { files, side } = context;
  if (file === undefined && !context.hasProject) throw new SondeError('invalid-input', 'Choose a graph file first.');
  const result = await side.data.read({
    file: file && (await files.input(file)),
    nodes: nodes && (await files.input(nodes)),
    options,
  });
  if (result.readable && result.graph && file) pathsByHash.set(result.graph.sha256, file);
  if (result.readable && result.nodes && nodes) pathsByHash.set(result.nodes.sha256, nodes);
  return result;
}

function orRefuse(result: ReadResult): Readable {
  if (result.readable) return result;
  throw new SondeError(result.code, result.message);
}

/** Newer edges that come without the node table must not cost the project that table's columns. */
async function keepNodeColumns(result: Readable, project: OpenProject): Promise<Readable> {
  const earlier = project.document.data.source;
  const table = earlier?.nodes ?? earlier?.keptNodes;
  if (!table || !result.graph || result.nodes) return result;
  // The same edges without their node table: the analyst is removing it.
  if (earlier?.nodes && earlier.graph.sha256 === result.graph.sha256 && pathsOf(earlier)) return result;
  const text = 'Its columns were kept for the nodes that remain. Join it again for nodes without edges.';
  const notice: Notice = { level: 'warning', file: table.name, text, lines: [], lineCount: 0 };
  const report = { ...result.report, notices: [...result.report.notices, notice] };
  return { ...result, report, network: withAttributesOf(result.network, await project.network()), keptNodes: table };
}

function recordOf(
  { graph, nodes, keptNodes, report }: Readable,
  options: ImportOptions,
  earlier?: ImportRecord,
): ImportRecord | undefined {
  const time = Date.now();
  if (graph) return { graph, nodes, keptNodes, options, report, time };
  return earlier && amendRecord(earlier, { nodes, options, report, time });
}

function pathsOf(source?: ImportRecord): Inspection['paths'] {
  const [file, nodes] = [source?.graph, source?.nodes].map((input) => input && pathsByHash.get(input.sha256));
  return file && (nodes || !source?.nodes) ? { file, nodes } : undefined;
}
