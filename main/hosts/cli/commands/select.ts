import * as z from 'zod';
import { requireAttribute, SondeError } from '../../../../core/contract';
import { filePath, parameter } from '../../../../core/contract/call';
import { describeBound, errorOf, finalObjective, shortfallOf, type Plan } from '../../../../core/contract/plan';
import { formatCount, formatNumber } from '../../../../core/numbers';
import { defineCommand } from '../command';
import { table } from '../table';
import { applyLabels, labelFlags, warnOfAbsentPositive } from './label-flags';
import { applySelectFlags, selectFlags, tellOfAttributes } from './plan-flags';

export default defineCommand({
  graph: 'read',
  flags: {
    ...selectFlags,
    labels: labelFlags,
    file: z.object({
      out: filePath({
        title: 'Output file',
        description:
          'Write the picks, with an empty answer column, to this .csv, .xlsx, .tsv, .json, .geojson or .graphml file.',
      }).optional(),
      outColumns: parameter(z.array(z.string()).optional(), {
        title: 'Output columns',
        description: 'The attributes to write beside each pick.',
      }),
    }),
  },
  writes: 'nodes',
  async run(context) {
    const { flags, service, output } = context;
    const { outColumns = [] } = flags.file;
    if (outColumns.length > 0) {
      if (!flags.file.out)
        throw new SondeError('invalid-input', '--out-columns is for the file of picks. Give --out too.');
      const network = await context.chunk(context.project().document.network);
      outColumns.forEach((name) => requireAttribute(network, name));
    }
    await applySelectFlags(context);
    await applyLabels(context, { ...flags.labels, keepGoal: true });
    warnOfAbsentPositive(context);
    await tellOfAttributes(context);
    const plan = await service.plan.select({});
    const shortfall = shortfallOf(plan);
    if (shortfall) output.warn(shortfall);
    if (flags.file.out) await service.plan.export({ path: flags.file.out, columns: outColumns });
    output.result(asJson(plan), () => asText(plan));
  },
});

function asJson(plan: Plan): object {
  const { exact, method, stoppedBy, exchanged } = plan;
  return {
    picks: plan.picks.map(({ id, gain = null, objective = null, informs, cost, required }) => ({
      id,
      gain,
      objective,
      informs,
      cost,
      required,
      error: errorOf(plan, objective ?? undefined),
    })),
    exact,
    lowerBound: plan.lowerBound ?? null,
    method,
    stoppedBy,
    exchanged,
    initialObjective: plan.initialObjective ?? null,
    noGuarantee: plan.noGuarantee,
    spent: plan.spent,
    stieltjes: plan.setup.priorFile?.stieltjes,
  };
}

function asText(plan: Plan): string {
  const rows = plan.picks.map(({ id, gain, objective, informs, cost }, at) => [
    at + 1,
    id,
    gain,
    objective,
    errorOf(plan, objective),
    informs,
    cost,
  ]);
  const header = ['rank', 'id', 'gain', 'objective', 'error', 'informs', 'cost'];
  const filled = [...header.keys()].filter((column) => column < 2 || rows.some((row) => row[column] !== undefined));
  const picks = table(
    filled.map((column) => header[column]),
    rows.map((row) => filled.map((column) => row[column])),
  );
  return [picks, '', ...summaryOf(plan)].join('\n').trimEnd();
}

function summaryOf(plan: Plan): string[] {
  if (plan.picks.length === 0) return [];
  const { priorFile } = plan.setup;
  const [before, after] = [plan.initialObjective, finalObjective(plan)].map((objective) => errorOf(plan, objective));
  return [
    after !== undefined &&
      `The expected error of a node falls from ${formatNumber(before ?? Infinity)} to ${formatNumber(after)}.`,
    describeBound(plan),
    plan.exchanged &&
      `${formatCount(plan.exchanged.count, 'exchange')} improved on the greedy objective, ${formatNumber(plan.exchanged.greedyObjective, 6)}.`,
    plan.spent !== undefined && `The picks cost ${formatNumber(plan.spent, 6)}.`,
    priorFile && `The prior in ${priorFile.name} is ${priorFile.stieltjes ? '' : 'not '}a Stieltjes matrix.`,
    plan.noGuarantee,
    !plan.exact && 'These figures are estimated, not exact.',
  ].filter((line) => typeof line === 'string');
}
