import { dataCalls, type Inspection, type Preview } from '../../../core/contract/data';
import { SondeError } from '../../../core/errors';
import type { ImportOptions } from '../../../core/formats/options';
import { describeNotice, plural, quoteSome, type ImportReport } from '../../../core/formats/report';
import { summarize } from '../../../core/graph/summary';
import { strandedLabels, type ImportRecord } from '../../../core/project/data';
import { fingerprint } from '../../../core/project/fingerprint';
import type { ReadResult } from '../../worker/jobs/data';
import { implement, type CallContext } from '../context';

type Request = ImportOptions & { file: string; nodes?: string };
type Readable = Extract<ReadResult, { readable: true }>;

/** Where the files with these hashes were read from. A project does not store paths, which would travel with it. */
const pathsByHash = new Map<string, string>();

export default implement(dataCalls, {
  async import(request, context) {
    const result = orRefuse(await readFiles(request, context));
    await context.createProject(projectName(result.graph.name), result.network, (draft) => {
      draft.data.source = recordOf(result, request);
    });
    return { warnings: warningsOf(result.report) };
  },

  async preview(request, context): Promise<Preview> {
    const result = await readFiles(request, context);
    if (!result.readable)
      return { readable: false, understood: result.understood, problem: result.problem, waysOut: result.waysOut };
    const stranded = context.hasProject ? strandedLabels(context.project.document.questions, result.network) : [];
    return { readable: true, understood: result.report, summary: summarize(result.network.graph), stranded };
  },

  async replace(request, context) {
    const { project } = context;
    const result = orRefuse(await readFiles(request, context));
    const warnings = warningsOf(result.report);
    const { ids } = await project.network();
    const sameNodes =
      ids.length === result.network.ids.length && ids.every((id, node) => id === result.network.ids[node]);
    await project.edit('import the graph', (draft, store) => {
      draft.network = store(result.network);
      draft.data.source = recordOf(result, request);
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
        `The new graph lacks the nodes of ${plural(stranded.length, 'label')}: ${gone}. They are kept in case the nodes return.`,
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

async function readFiles({ file, nodes, ...options }: Request, { files, side }: CallContext): Promise<ReadResult> {
  const result = await side.data.read({
    file: await files.input(file),
    nodes: nodes && (await files.input(nodes)),
    options,
  });
  if (result.readable) pathsByHash.set(result.graph.sha256, file);
  if (result.readable && result.nodes && nodes) pathsByHash.set(result.nodes.sha256, nodes);
  return result;
}

function orRefuse(result: ReadResult): Readable {
  if (result.readable) return result;
  throw new SondeError(result.code, result.message);
}

function recordOf({ graph, nodes, report }: Readable, request: Request): ImportRecord {
  const options = Object.fromEntries(Object.entries(request).filter(([key]) => key !== 'file' && key !== 'nodes'));
  return { graph, nodes, options: options as ImportOptions, report, time: Date.now() };
}

function pathsOf(source?: ImportRecord): Inspection['paths'] {
  const [file, nodes] = [source?.graph, source?.nodes].map((input) => input && pathsByHash.get(input.sha256));
  return file && (nodes || !source?.nodes) ? { file, nodes } : undefined;
}

function warningsOf({ notices }: ImportReport): string[] {
  return notices.filter(({ level }) => level === 'warning').map((notice) => describeNotice(notice, { flags: true }));
}

function projectName(file: string): string {
  return file.replace(/\.\w+(\.gz)?$/i, '') || file;
}
