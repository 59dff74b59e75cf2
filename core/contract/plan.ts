import * as z from 'zod';
import { matrixOrder, type OrderChoice } from '../formats/matrix-order';
import { goalIds } from '../goals';
import type { Plan } from '../project/plan';
import {
  constraintOptions,
  planOptions,
  type Constraints,
  type NodeRole,
  type PlanOptions,
} from '../project/planning/options';
import type { Constraint } from '../sampling/sampler';
import type { PlanUpdate } from '../workflows/plan/select';
import { call, filePath, outputFile, questionId, type Calls } from './call';

export { priorSettings } from '../model/settings';
export { isStale } from '../project/staleness';
export { shownPlan, type Plan, type PlannedPick, type PlanNodes } from '../project/plan';
export { matrixOrder, type MatrixOrder, type OrderChoice } from '../formats/matrix-order';
export { holdsAmounts, parseCondition } from '../project/planning/columns';
export * from '../workflows/plan/figures';
export type { PlanUpdate };
export * from '../project/planning/options';

/** Only the settings to change. One that is present but undefined goes back to its default. */
export type PlanChanges = Partial<PlanOptions & Constraints>;

const changes = z.object(
  Object.fromEntries(
    Object.entries({ ...planOptions.shape, ...constraintOptions.shape }).map(([key, field]) => [
      key,
      field instanceof z.ZodDefault ? field.unwrap().optional() : field,
    ]),
  ),
) as z.ZodType<PlanChanges, PlanChanges>;

export interface MethodChoice {
  id: string;
  title: string;
  honours: readonly Constraint[];
  /** The JSON Schema of the method's own parameters. */
  parameters: { properties?: Record<string, unknown> };
}

export const priorFile = filePath({
  title: 'Prior from a file',
  description: 'Ω₀ as Matrix Market or CSV, in place of the built-in priors.',
});

export const measurementFile = filePath({
  title: 'Measurements from a file',
  description: 'The measurement matrix C as Matrix Market or CSV, with one row for each possible check.',
});

export interface MatrixReply {
  warnings: string[];
  /** The file names no nodes, and nothing was loaded. Ask again with one of these. */
  orders?: OrderChoice[];
}

const measurementSource = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['nodes', 'edges']) }),
  z.object({ kind: z.literal('groups'), column: z.string() }),
  z.object({ kind: z.literal('file'), file: measurementFile, order: matrixOrder }),
]);

const inQuestion = z.object({ question: questionId });
/** Absent means the plan that is shown. */
const onPlan = inQuestion.extend({ plan: z.string().optional() });

export const planCalls = {
  /** The methods that serve a goal, its own first. */
  methods: call(z.object({ goal: z.enum(goalIds) })).returns<MethodChoice[]>(),
  /** The nodes in each role, whether by list or by condition. */
  roles: call(inQuestion).returns<Record<NodeRole, Int32Array>>(),

  configure: call(
    inQuestion.extend({ changes: changes.default({}), parameters: z.record(z.string(), z.unknown()).optional() }),
  ).returns(),
  /** Says what one check measures. */
  measure: call(inQuestion.extend({ source: measurementSource }), 'Reading measurements').returns<MatrixReply>(),
  /** Without a file, goes back to the built-in priors. */
  loadPrior: call(
    inQuestion.extend({ file: priorFile.optional(), order: matrixOrder }),
    'Checking the prior',
  ).returns<MatrixReply>(),

  /** Makes a plan from the question's settings, in place of its unnamed one. A cancelled plan keeps its picks. */
  select: call(inQuestion, 'Planning').returns<Plan, PlanUpdate>(),
  /** Makes a plan of these picks, and scores it against the one that they were edited from. */
  edit: call(onPlan.extend({ picks: z.array(z.string()).min(1) }), 'Scoring the edit').returns<Plan>(),
  /** Forbids a pick, and puts the best other node in its place. The rest of the plan stays. */
  replace: call(onPlan.extend({ pick: z.string() }), 'Finding another pick').returns<Plan>(),
  name: call(onPlan.extend({ name: z.string().trim().min(1).max(200) })).returns(),
  show: call(onPlan).returns(),
  remove: call(onPlan).returns(),
  /** Sets the question back to the settings that a plan was made with. */
  restore: call(onPlan).returns(),
  /** With these attributes beside each pick. */
  export: call(onPlan.extend({ path: outputFile, columns: z.array(z.string()).default([]) })).returns(),
} satisfies Calls;
