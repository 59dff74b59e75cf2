import * as z from 'zod';
import { formatCount } from '../../../../core/numbers';
import { parameter, SondeError } from '../../../../core/contract';
import {
  describeChanges,
  importOptions,
  lastingOptions,
  replaceNodes,
  type Changes,
} from '../../../../core/contract/data';
import { defineCommand } from '../command';
import { shortTable, table } from '../table';

const updateFlags = z.object({
  replaceNodes,
  realign: parameter(z.boolean().default(false), {
    title: 'Realign',
    description: 'First moves answers that Sonde 0.1 carried by row number back to the rows that they were given for.',
  }),
  dryRun: parameter(z.boolean().default(false), {
    title: 'Dry run',
    description: 'Prints what would change, and leaves the project as it is.',
  }),
});

export default defineCommand({
  arguments: {
    '<project>': 'The .sonde project to change.',
    '[graph]': 'A newer version of its graph, read as the last one was. Leave it out to join a node table only.',
  },
  flags: { update: updateFlags, reading: importOptions },
  async run({ args: [path, file], flags, service, project, output }) {
    const { dryRun = false, replaceNodes, realign } = flags.update;
    const opened = await service.project.open({ path, copy: dryRun });
    const { layout, sourceColumn, targetColumn } = flags.reading;
    const kind =
      file === undefined || (layout ?? sourceColumn ?? targetColumn)
        ? undefined
        : await service.data.recognise({ file });
    if (kind) {
      const way = kind === 'labels' ? `sonde label ${path} --labels ${file}` : `sonde update ${path} --nodes ${file}`;
      const fault = `${file} looks like a table of ${kind}, not a graph.`;
      throw new SondeError('invalid-input', `${fault} Add it with "${way}", or give --layout to read it as the graph.`);
    }
    if (realign) output.note(`Moved ${formatCount(await service.data.realign(), 'answer')} back to their rows.`);
    const earlier = file === undefined ? {} : lastingOptions(project().document.data.source?.options);
    const { changes, ...replaced } = await service.data.replace({ file, ...earlier, ...flags.reading, replaceNodes });
    const warnings = [...opened.warnings, ...replaced.warnings];
    warnings.forEach((warning) => output.warn(warning));
    const { nodes, edges } = (await service.data.inspect()).summary;
    const labels = changes.kept + changes.moved.length;
    const counts = `${formatCount(nodes, 'node')}, ${formatCount(edges, 'edge')} and ${formatCount(labels, 'label')}`;
    output.result({ nodes, edges, labels, strandedLabels: changes.stranded, changes, applied: !dryRun, warnings }, () =>
      [
        table([], describeChanges(changes)),
        ...labelTables(changes),
        `${path} ${dryRun ? 'would have' : 'now has'} ${counts}.`,
      ].join('\n\n'),
    );
  },
});

function labelTables({ moved, stranded }: Changes): string[] {
  const listed = (header: string[], rows: (string | number | undefined)[][]): string[] =>
    rows.length > 0 ? [shortTable(header, rows)] : [];
  return [
    ...listed(
      ['moved', 'to', 'label', 'question'],
      moved.map(({ id, to, label, question }) => [id, to, label, question]),
    ),
    ...listed(
      ['stranded', 'label', 'question', 'node'],
      stranded.map(({ id, label, question, description }) => [id, label, question, description]),
    ),
  ];
}
