import { formatCount } from '../../../../core/numbers';
import { importOptions, lastingOptions } from '../../../../core/contract/data';
import { defineCommand } from '../command';

export default defineCommand({
  arguments: {
    '<project>': 'The .sonde project to change.',
    '[graph]': 'A newer version of its graph, read as the last one was. Leave it out to join a node table only.',
  },
  flags: { reading: importOptions },
  async run({ args: [path, file], flags, service, project, output }) {
    const opened = await service.project.open({ path });
    const earlier = file === undefined ? {} : lastingOptions(project().document.data.source?.options);
    const replaced = await service.data.replace({ file, ...earlier, ...flags.reading });
    const warnings = [...opened.warnings, ...replaced.warnings];
    warnings.forEach((warning) => output.warn(warning));
    const { summary, labels, stranded } = await service.data.inspect();
    const { nodes, edges } = summary;
    output.result(
      { nodes, edges, labels, strandedLabels: stranded, warnings },
      () =>
        `${path} now has ${formatCount(nodes, 'node')}, ${formatCount(edges, 'edge')} and ${formatCount(labels, 'label')}.`,
    );
  },
});
