import * as z from 'zod';
import { formatCount } from '../../../../core/numbers';
import { parameter, questionOf, SondeError } from '../../../../core/contract';
import { describeImport, quote } from '../../../../core/contract/label';
import { defineCommand } from '../command';
import { applyLabels, labelFlags } from './label-flags';

const roundFlags = z.object({
  name: parameter(z.string().optional(), { title: 'Name', description: 'What to call the new round, such as June.' }),
});

export default defineCommand({
  graph: 'write',
  flags: { round: roundFlags, labels: labelFlags },
  async run(context) {
    const { flags, graph, service, project, output } = context;
    if (!graph.isProject)
      throw new SondeError('invalid-input', `${graph.path} is not a project, so it has no question to ask again.`);
    const earlier = questionOf(project().document);
    await service.project.addRound(flags.round);
    const imported = await applyLabels(context, flags.labels).catch(async (error) => {
      // A second try must not find a round from the first.
      await service.project.undo();
      await service.project.selectQuestion({ question: earlier.id });
      throw error;
    });
    const { name, rounds = [], plan } = questionOf(project().document);
    const [sites, columns] = [plan.constraints.require, rounds.map(({ column }) => column)];
    output.result({ question: name, sites, columns, ...imported }, () =>
      [
        `${quote(name)} asks again at ${formatCount(sites.length, 'site')}, with the earlier readings in ${columns.map(quote).join(', ')}.`,
        ...(imported ? [describeImport(imported)] : []),
      ].join(' '),
    );
  },
});
