import * as z from 'zod';
import {
  ALL_ATTRIBUTES,
  goals,
  goalSchema,
  modelSettings,
  parameter,
  questionOf,
  SondeError,
  type GoalId,
} from '../../../../core/contract';
import {
  constraintOptions,
  matrixOrder,
  measurementFile,
  planOptions,
  priorFile,
  priorSettings,
  type MatrixReply,
} from '../../../../core/contract/plan';
import type { CommandContext } from '../command';
import { quoteSome } from '../../../../core/wording';

const LISTED_COLUMNS = 8;

/** The prior, the noise and what a check measures. */
export const modelFlags = {
  model: modelSettings,
  matrices: z.object({
    priorFile: priorFile.optional(),
    measureFile: measurementFile.optional(),
    matrixOrder,
    measureGroups: parameter(z.string().optional(), {
      title: 'Measure groups',
      description:
        'Each check measures the average of a group of nodes, as a pooled test does. Names the column of groups.',
    }),
    measureEdges: parameter(z.boolean().default(false), {
      title: 'Measure edges',
      description: 'Each check measures the difference between the two ends of an edge.',
    }),
  }),
};

/** The options of `sonde select`, but for labels and output. */
export const selectFlags = {
  question: z.object({
    goal: goalSchema.optional(),
    positive: parameter(z.string().min(1).optional(), {
      title: 'Positive class',
      description: 'The class that the goal positives looks for.',
    }),
  }),
  plan: planOptions,
  method: z.object({
    parameters: parameter(z.record(z.string(), z.unknown()).optional(), {
      title: 'Parameters',
      description: 'The method\'s own parameters, such as {"damping":0.9}.',
    }),
  }),
  ...modelFlags,
  constraints: constraintOptions,
};

/** Naming a class to look for asks for the goal that looks for one. */
export function goalOf({ goal, positive }: { goal?: GoalId; positive?: string }): GoalId | undefined {
  return goal ?? (positive === undefined ? undefined : 'positives');
}

export async function applyModelFlags({
  flags,
  service,
  project,
  output,
}: CommandContext<typeof modelFlags>): Promise<void> {
  const { priorFile, measureFile, matrixOrder: order, measureGroups, measureEdges } = flags.matrices;
  const shaping = Object.keys(flags.model).find((key) => key in priorSettings.shape);
  if (priorFile && shaping) {
    throw new SondeError(
      'invalid-input',
      `--${shaping} shapes the built-in prior, which --prior-file replaces. Give one of them.`,
    );
  }
  const sources = [
    ...(measureFile ? [{ kind: 'file', file: measureFile, order } as const] : []),
    ...(measureGroups ? [{ kind: 'groups', column: measureGroups } as const] : []),
    ...(measureEdges ? [{ kind: 'edges' } as const] : []),
  ];
  if (sources.length > 1)
    throw new SondeError('invalid-input', 'Give one of --measure-file, --measure-groups and --measure-edges.');

  const { settings, priorMatrix } = questionOf(project().document);
  await service.project.updateQuestion({ settings: { ...settings, ...flags.model } });
  function tell(file: string | undefined, { warnings, orders }: MatrixReply): void {
    for (const warning of warnings) output.warn(warning);
    if (!orders) return;
    const ways = orders.map(({ order, example }) => `--matrix-order ${order} for ${example}`);
    throw new SondeError('invalid-input', `${file} names no nodes. Confirm their order: ${ways.join(' or ')}`);
  }
  if (priorFile || (priorMatrix && shaping)) tell(priorFile, await service.plan.loadPrior({ file: priorFile, order }));
  if (sources.length > 0) tell(measureFile, await service.plan.measure({ source: sources[0] }));
}

/** Says which columns could be used while none is named, and which of those named cannot be. */
export async function tellOfAttributes({
  service,
  project,
  chunk,
  output,
}: Omit<CommandContext, 'flags'>): Promise<void> {
  const named = questionOf(project().document).settings.attributes ?? [];
  const usable = await service.project.attributes({});
  const free = usable.filter(({ role }) => !role).map(({ name }) => name);
  if (named.length === 0 && free.length > 0) {
    output.note(`No attributes are used. --attributes all would use ${quoteSome(free, LISTED_COLUMNS)}.`);
  }
  const places = (await chunk(project().document.network)).coordinates?.columns ?? [];
  const known = [ALL_ATTRIBUTES, ...places, ...usable.map(({ name }) => name)].map((name) => name.toLowerCase());
  for (const name of named.filter((name) => !known.includes(name.toLowerCase()))) {
    output.warn(
      `The column "${name}" is not used: it holds the answers or the truth, or its values are all alike or all different names.`,
    );
  }
}

/** Sets the question as the flags say. What was not typed stays as the project has it. */
export async function applySelectFlags(context: CommandContext<typeof selectFlags>): Promise<void> {
  const { flags, service } = context;
  const { positive } = flags.question;
  const goal = goalOf(flags.question);
  await service.project.updateQuestion({ goal, positiveClass: positive });
  await applyModelFlags(context);
  // A saved budget would cut short a target that was typed, and a saved target a typed budget.
  const typedLimit = flags.plan.budget !== undefined || flags.plan.targetError !== undefined;
  // To type even a default of Ω₀ is to ask for the paper's model.
  const { settings, goal: asked, plan } = questionOf(context.project().document);
  const isPapers =
    goals[asked].numeric &&
    !plan.options.method &&
    !settings.attributes?.length &&
    ('prior' in flags.model || 'anchor' in flags.model || 'ridge' in flags.model);
  const changes = {
    ...(isPapers && { method: 'variance' }),
    ...(typedLimit && { budget: undefined, targetError: undefined }),
    ...flags.plan,
    ...flags.constraints,
  };
  await service.plan.configure({ changes, parameters: flags.method.parameters });
}
