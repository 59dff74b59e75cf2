import * as z from 'zod';
import { goals, goalSchema } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import {
  comparisonSettings,
  describeComparison,
  methodColumns,
  ranked,
  resultRows,
  type SavedComparison,
} from '../../../../core/contract/evaluate';
import { constraintOptions } from '../../../../core/contract/plan';
import { defineCommand } from '../command';
import { table } from '../table';
import { applyModelFlags, goalOf, modelFlags, tellOfAttributes } from './plan-flags';

export default defineCommand({
  graph: 'read',
  flags: {
    question: z.object({ goal: goalSchema.optional() }),
    comparison: comparisonSettings,
    model: modelFlags.model,
    matrices: modelFlags.matrices.pick({ priorFile: true, matrixOrder: true }),
    constraints: constraintOptions,
    file: z.object({
      out: filePath({
        title: 'Output file',
        description: 'Write the scores to this .csv, .xlsx, .tsv or .json file.',
      }).optional(),
    }),
  },
  async run(context) {
    const { flags, service, output } = context;
    const { positive } = flags.comparison;
    const goal = goalOf({ ...flags.question, positive });
    if (positive !== undefined && goal && !goals[goal].search)
      output.warn(`--positive has no effect on the goal "${goal}".`);
    await service.project.updateQuestion({ goal });
    await applyModelFlags(context);
    await service.plan.configure({ changes: flags.constraints });

    const comparison = await service.evaluate.compare(flags.comparison);
    await tellOfAttributes(context);
    for (const note of comparison.notes) output.warn(note);
    // The scores first: a file that cannot be written must not cost a long run.
    output.result(asJson(comparison), () => asText(comparison));
    if (flags.file.out) await service.evaluate.export({ path: flags.file.out });
  },
});

function asJson(comparison: SavedComparison): object {
  const { goal, known, classes, positive, overlap, settings } = comparison;
  return {
    results: resultRows(comparison),
    goal,
    seed: settings.seed,
    known,
    classes,
    positive,
    methods: comparison.methods.map((method) => ({ ...method, points: undefined, role: undefined })),
    overlap,
    ranking: ranked(comparison).map(({ method }) => method),
    summary: describeComparison(comparison),
  };
}

function asText(comparison: SavedComparison): string {
  const { goal, methods } = comparison;
  const order = ranked(comparison);
  const columns = methodColumns(comparison);
  const lowered = (title: string): string => title.replace(/^./, (letter) => letter.toLowerCase());
  const rows = resultRows({ ...comparison, methods: order }).map(({ method, budget, score, spread, draws, checks }) => [
    method,
    budget,
    goals[goal].score.format(score) + (draws > 1 ? ` ± ${goals[goal].score.format(spread)}` : ''),
    checks < budget ? `stopped after ${Math.round(checks)} checks` : '',
  ]);
  const estimated = methods.filter(({ exact }) => !exact).map(({ method }) => method);
  return [
    table(['method', 'budget', lowered(goals[goal].score.title), ''], rows),
    '',
    table(
      [`at ${comparison.budgets.at(-1)}, best first`, ...columns.map(({ title }) => lowered(title))],
      order.map((method) => [method.method, ...columns.map(({ text }) => text(method))]),
    ),
    '',
    describeComparison(comparison),
    ...(estimated.length > 0 ? [`Computed by approximation: ${estimated.join(', ')}.`] : []),
  ].join('\n');
}
