import { importOptions } from '../../formats/options';
import { asFlag } from '../../formats/report';
import { goals } from '../../goals';
import { modelSettings } from '../../model/settings';
import { constraintOptions, planOptions } from '../../project/planning/options';
import type { Material } from '../material';
import { settingFlags } from '../settings-table';

/** Past this, as with hundreds of forbidden ids, nobody would type it. */
const LONGEST_COMMAND = 1500;

/** The command that makes the same plan from the same files, where they alone settle it. */
export function commandFor({ document, question, planning, provenance }: Material): string | undefined {
  const { source } = document.data;
  if (!source || !planning) return undefined;
  const { plan, stale } = planning;
  const { options, constraints, parameters, measurements, priorFile } = plan.setup;
  const labels = provenance.inputs.find(({ flag }) => flag === 'labels')?.name;
  const restsOnAnswers = [question.answers, question.plan.measured].some((list) =>
    list.some(({ time }) => time <= plan.time),
  );
  const grown = document.arrivals.models.some(({ admitted }) => admitted.length > 0);
  if (stale || grown || plan.editedFrom || plan.stoppedBy === 'cancelled' || (restsOnAnswers && !labels))
    return undefined;

  const flags = {
    nodes: source.nodes?.name,
    goal: plan.goal,
    positive: goals[plan.goal].search ? question.positiveClass : undefined,
    labels,
    priorFile: priorFile?.name,
    measureFile: measurements?.kind === 'file' ? measurements.name : undefined,
    matrixOrder: priorFile?.order ?? (measurements?.kind === 'file' ? measurements.order : undefined),
    measureGroups: measurements?.kind === 'groups' ? measurements.column : undefined,
    measureEdges: measurements?.kind === 'edges' || undefined,
    parameters: Object.keys(parameters).length > 0 ? parameters : undefined,
  };
  const command = [
    asFlag(['graph', source.graph.name]).replace('--graph', 'sonde report'),
    ...settingFlags(importOptions, source.options),
    ...Object.entries(flags).flatMap((flag) => (flag[1] === undefined ? [] : asFlag(flag))),
    ...settingFlags(planOptions, options),
    ...settingFlags(modelSettings, plan.settings),
    ...settingFlags(constraintOptions, constraints),
    '--out report.pdf',
  ].join(' ');
  return command.length <= LONGEST_COMMAND ? command : undefined;
}
