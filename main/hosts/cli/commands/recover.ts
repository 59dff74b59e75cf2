import { defineCommand } from '../command';
import { newProjectFlags } from './new';

export default defineCommand({
  arguments: { '<project>': 'The damaged project, which is left as it is.' },
  flags: { file: newProjectFlags },
  async run({ args: [path], flags: { file }, service, project, output }) {
    const { warnings } = await service.project.open({ path, salvage: true });
    warnings.forEach((warning) => output.warn(warning));
    await service.project.saveCopy({ path: file.out, overwrite: file.force ?? false });
    const answers = project().document.questions.reduce((count, question) => count + question.answers.length, 0);
    output.result({ project: file.out, answers }, () => `Wrote ${file.out}. Answers in it: ${answers}.`);
  },
});
