import { importOptions } from '../../../../core/contract/data';
import { defineCommand } from '../command';

export default defineCommand({
  arguments: {
    '<project>': 'The .sonde project to change.',
    '<graph>': 'A newer version of its graph. It is read as the flags say, as for any other command.',
  },
  flags: { reading: importOptions },
  async run({ args: [path, file], flags, service, output }) {
    const opened = await service.project.open({ path });
    const replaced = await service.data.replace({ file, ...flags.reading });
    const warnings = [...opened.warnings, ...replaced.warnings];
    warnings.forEach((warning) => output.warn(warning));
    const { summary, labels, stranded } = await service.data.inspect();
    const { nodes, edges } = summary;
    output.result(
      { nodes, edges, labels, strandedLabels: stranded, warnings },
      () => `${path} now has ${nodes} nodes, ${edges} edges and ${labels} labels.`,
    );
  },
});
