import { filePath } from '../../../../core/contract/call';
import { defineCommand } from '../command';
import { newProjectFlags } from './new';

const TABLE = /(?=\.(csv|tsv|xlsx|json)$)/i;

const out = filePath({
  title: 'Output',
  description:
    'The .sonde file to write, or a table such as answers.csv for the answers alone. Further questions get numbered tables.',
});

export default defineCommand({
  arguments: { '<project>': 'The damaged project, which is left as it is.' },
  flags: { file: newProjectFlags.extend({ out }) },
  writes: (path) => (TABLE.test(path) ? 'table' : 'project'),
  async run({ args: [path], flags: { file }, service, project, output }) {
    const { warnings } = await service.project.open({ path, salvage: true });
    warnings.forEach((warning) => output.warn(warning));
    const { questions } = project().document;
    const counts = questions.map(({ answers, plan }) => answers.length + plan.measured.length);
    const answers = counts.reduce((sum, count) => sum + count);
    const tables = TABLE.test(file.out)
      ? questions.filter((_, at) => counts[at] > 0 || (answers === 0 && at === 0))
      : [];
    const paths = tables.map((_, at) => (at === 0 ? file.out : file.out.replace(TABLE, `-${at + 1}`)));
    for (const [at, { id }] of tables.entries()) await service.label.exportAnswers({ question: id, path: paths[at] });
    if (tables.length === 0) await service.project.saveCopy({ path: file.out, overwrite: file.force ?? false });
    const written = tables.length > 0 ? { tables: paths } : { project: file.out };
    output.result(
      { ...written, answers, warnings },
      () => `Wrote ${paths.join(', ') || file.out}. Answers in it: ${answers}.`,
    );
  },
});
