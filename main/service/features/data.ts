import { dataCalls, type Inspection, type Preview } from '../../../core/contract/data';
import { SondeError } from '../../../core/errors';
import type { ImportOptions } from '../../../core/formats/options';
import { describeWarnings } from '../../../core/formats/report';
import { summarize } from '../../../core/graph/summary';
import { amendRecord, strandedLabels, type ImportRecord } from '../../../core/project/data';
import { answeredIds, type ProjectDocument } from '../../../core/project/document';
import { fingerprint } from '../../../core/project/fingerprint';
import { changesOf, warnOfChanges, type Changes } from '../../../core/workflows/update/changes';
import { followNodes } from '../../../core/workflows/update/follow-nodes';
import { realignAnswers } from '../../../core/workflows/update/realign';
import type { ReadRequest, ReadResult } from '../../worker/jobs/data';
import { implement, type CallContext } from '../context';

type Readable = Extract<ReadResult, { readable: true }>;

/**
 * Where the files with these hashes were read from, so that they can be read again with other options. A project does
 * not store paths, which would travel with it.
 */
const pathsByHash = new Map<string, string>();

export default implement(dataCalls, {
  async import({ file, nodes, attributes, ...options }, context) {
    const result = orRefuse(await readFiles({ file, nodes, options }, context));
    const source = recordOf(result, options)!;
    const name = source.graph.name.replace(/(?<=.)\.\w+(\.gz)?$/i, '');
    await context.createProject(name, result.network, (draft, store) => {
      draft.data = { source, provenance: store(result.provenance) };
      if (attributes) draft.questions[0].settings.attributes = attributes;
    });
    return { warnings: describeWarnings(result.report.notices, { flags: true }) };
  },

  async preview({ file, nodes, replaceNodes, asNew, ...options }, context): Promise<Preview> {
    const document = context.hasProject && !asNew ? context.project.document : undefined;
    const result = await readFiles({ file, nodes, replaceNodes, options }, context, document);
    if (!result.readable)
      return { readable: false, understood: result.understood, problem: result.problem, waysOut: result.waysOut };
    const changes = document && changesOf(document, context.project.readChunk(document.network), result);
    return { readable: true, understood: result.report, summary: summarize(result.network.graph), changes };
  },

  async replace({ file, nodes, replaceNodes, onlyHarmless, ...options }, context) {
    const { project } = context;
    const { document } = project;
    const result = orRefuse(await readFiles({ file, nodes, replaceNodes, options }, context, document));
    const [before, after] = [project.readChunk(document.network), result.network];
    const changes = changesOf(document, before, result);
    const applied = !onlyHarmless || isHarmless(changes);
    if (applied) {
      await project.edit('import the graph', (draft, store) => {
        if (
          fingerprint(project.document.network, answeredIds(project.document)) !==
          fingerprint(document.network, answeredIds(document))
        )
          throw new SondeError(
            'invalid-input',
            'The project changed while the files were read, so nothing was saved. Try again.',
          );
        draft.data = { source: recordOf(result, options, document.data.source), provenance: store(result.provenance) };
        // Results rest on the network's chunk, and so stay fresh if the same files are read again.
        if (!result.unchanged) draft.network = store(after);
        followNodes(draft, { before, after, renamed: result.renamed, read: (ref) => project.readChunk(ref), store });
      });
    }
    const warnings = [...describeWarnings(result.report.notices, { flags: true }), ...warnOfChanges(changes)];
    return { applied, warnings, changes };
  },

  async realign(_, { project }) {
    const misplaced = project.document.questions.flatMap(({ answers }) => answers.filter(({ givenFor }) => givenFor));
    await project.edit('move the answers back to their rows', (draft) =>
      project.document.questions.forEach((saved, at) => realignAnswers(draft.questions[at], saved)),
    );
    return misplaced.length;
  },

  async recognise({ file }, { project, files, side }) {
    const report = project.document.data.source?.report;
    const graphColumns = report?.layout === 'points' ? report.table?.header : undefined;
    return side.data.recognise({ file: await files.input(file), graphColumns });
  },

  async inspect(_, { project }) {
    const { document } = project;
    const network = await project.network();
    const { source, provenance } = document.data;
    const lost = strandedLabels(document.questions, network);
    const stranded =
      lost.length > 0 && provenance
        ? strandedLabels(document.questions, network, project.readChunk(provenance).absent)
        : lost;
    const given = document.questions.flatMap(({ answers }) => answers).filter(({ label }) => label !== undefined);
    const summary = project.memo('summary', fingerprint(document.network), () => summarize(network.graph));
    return { summary, labels: given.length - stranded.length, stranded, paths: pathsOf(source) };
  },
});

/** With `document`, the files update that project. */
async function readFiles(
  { file, nodes, ...request }: ReadRequest,
  { files, side }: CallContext,
  document?: ProjectDocument,
): Promise<ReadResult> {
  if (file === undefined && !document) throw new SondeError('invalid-input', 'Choose a graph file first.');
  const result = await side.data.read({
    ...request,
    file: file && (await files.input(file)),
    nodes: nodes && (await files.input(nodes)),
    project: document && {
      ...document.data,
      admitted: document.arrivals.models.flatMap(({ source, admitted }) =>
        source.kind === 'ratings' ? [] : admitted.map(({ id }) => id),
      ),
      answered: answeredIds(document),
    },
  });
  if (result.readable && result.graph && file) pathsByHash.set(result.graph.sha256, file);
  if (result.readable && result.nodes && nodes) pathsByHash.set(result.nodes.sha256, nodes);
  return result;
}

function orRefuse(result: ReadResult): Readable {
  if (result.readable) return result;
  throw new SondeError(result.code, result.message);
}

function isHarmless({ nodesRemoved, columnsRemoved, moved, priorsRemoved }: Changes): boolean {
  return [nodesRemoved, columnsRemoved, moved, priorsRemoved].every(({ length }) => length === 0);
}

function recordOf(
  { graph, nodes, provenance, report }: Readable,
  options: ImportOptions,
  earlier?: ImportRecord,
): ImportRecord | undefined {
  const record = { nodes: provenance.tables.at(-1)?.file, options, report, time: Date.now() };
  if (graph) return { graph, ...record };
  const kept = provenance.tables.slice(0, nodes ? -1 : undefined).map(({ file }) => file.name);
  const superseded = earlier?.nodes && !kept.includes(earlier.nodes.name) ? [earlier.nodes.name] : [];
  return earlier && amendRecord(earlier, record, superseded);
}

function pathsOf(source?: ImportRecord): Inspection['paths'] {
  const [file, nodes] = [source?.graph, source?.nodes].map((input) => input && pathsByHash.get(input.sha256));
  return { file, nodes };
}
