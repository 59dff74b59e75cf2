import * as z from 'zod';
import { parameter, questionOf } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import { budgetsUpTo } from '../../../../core/contract/evaluate';
import { shortfallOf, shownPlan } from '../../../../core/contract/plan';
import { reportOptions } from '../../../../core/contract/report';
import { defineCommand, type CommandContext } from '../command';
import { applyConclusionFlags, conclusionFlags } from './conclusion-flags';
import { applyLabels, labelFlags } from './label-flags';
import { applySelectFlags, goalOf, selectFlags, tellOfAttributes } from './plan-flags';

const reportFlags = {
  file: z.object({ out: filePath({ title: 'Output file', description: 'The PDF to write.' }) }),
  report: reportOptions,
  contents: z.object({
    sections: parameter(z.array(z.string()).optional(), {
      title: 'Sections',
      description: 'Only these sections, such as plan,graph. Page one is always there.',
    }),
    truth: parameter(z.string().min(1).optional(), {
      title: 'Truth',
      description: 'A column of the node table with the right answers. The method is then tried against random picks.',
    }),
  }),
  ...selectFlags,
  labels: labelFlags,
  conclusions: conclusionFlags,
};

type Context = CommandContext<typeof reportFlags>;

export default defineCommand({
  graph: 'read',
  flags: reportFlags,
  writes: 'report',
  async run(context) {
    const { flags, service, output } = context;
    const { out } = flags.file;
    await configure(context);
    if (flags.contents.truth) await service.project.withhold({ column: flags.contents.truth });
    if (needsPlan(context)) await plan(context);
    await applyConclusionFlags(context, flags.conclusions);
    if (flags.contents.truth) await compare(context, flags.contents.truth);

    const question = questionOf(context.project().document);
    if (shownPlan(question) || question.answers.length > 0) await tellOfAttributes(context);
    const { priorFile, measureFile } = flags.matrices;
    const named = Object.entries({ labels: flags.labels.labels, priorFile, measureFile });
    const inputs = named.flatMap(([flag, path]) => (path ? { flag, path } : []));
    const { sections, warnings } = await service.report.save({ path: out, inputs });
    warnings.forEach((warning) => output.warn(warning));
    for (const { id, lacking } of (await service.report.outline({})).sections) {
      if (lacking && flags.contents.sections?.includes(id)) output.warn(`The section "${id}" is left out. ${lacking}`);
    }
    output.result({ file: out, sections, warnings }, () => `Wrote ${out}.`);
  },
});

async function configure({ flags, service }: Context): Promise<void> {
  const { sections: wanted } = flags.contents;
  await service.report.configure(flags.report);
  if (!wanted) return;
  const ids = (await service.report.outline({})).sections.map(({ id }) => id);
  // An id that is no section is passed on, to be refused by name.
  const omit = [...ids.filter((id) => !wanted.includes(id)), ...wanted.filter((id) => !ids.includes(id))];
  await service.report.configure({ omit: [...omit, ...(flags.report.omit ?? [])] });
}

/** A project is reported as it stands, unless a flag asks for a new plan or it holds no work at all. */
function needsPlan({ flags, project }: Context): boolean {
  const { document } = project();
  const question = questionOf(document);
  const groups = [...Object.keys(selectFlags), 'labels'] as (keyof typeof flags)[];
  const typed = groups.some((group) => Object.keys(flags[group]).length > 0);
  return typed || !(shownPlan(question) || question.answers.length > 0 || document.arrivals.models.length > 0);
}

async function plan(context: Context): Promise<void> {
  const { flags, service, output } = context;
  await applySelectFlags(context);
  await applyLabels(context, flags.labels, goalOf(flags.question));
  const shortfall = shortfallOf(await service.plan.select({}));
  if (shortfall) output.warn(shortfall);
}

/** Simulates as many checks as have been made and planned. */
async function compare({ service, project }: Context, truth: string): Promise<void> {
  const question = questionOf(project().document);
  const { method = 'default', seed } = question.plan.options;
  const checks = new Set([...question.answers, ...(shownPlan(question)?.picks ?? [])].map(({ id }) => id)).size;
  const methods = [...new Set([method, 'random'])];
  await service.evaluate.compare({ truth, methods, seed, budgets: budgetsUpTo(Math.max(1, checks)) });
}
