import * as z from 'zod';
import { parameter } from '../../parameters';

export const DEFAULT_BUDGET = 10;

const ids = z.array(z.string());
const column = z.string().min(1).optional();
const CONDITION = 'COLUMN=VALUE, or COLUMN alone for one of yes and no (1, true, x).';

/** How many checks to choose, and how. */
export const planOptions = z.object({
  budget: parameter(z.int().min(1).optional(), {
    title: 'Budget',
    description: `How many new checks to choose. Unset, it is ${DEFAULT_BUDGET}, or as many as a target error or spending cap calls for.`,
  }),
  targetError: parameter(z.number().positive().optional(), {
    title: 'Target error',
    description:
      'Stop once the expected error of a node (root mean square) is this low. It is in the unit of the answers once there are some.',
  }),
  method: parameter(z.string().optional(), {
    title: 'Method',
    description: "The method that picks. Unset, it is the goal's own.",
  }),
  exchanges: parameter(z.boolean().default(false), {
    title: 'Improve by exchanges',
    description: 'Afterwards, swap picks for better ones while that lowers the error.',
  }),
  seed: parameter(z.int().min(0).default(0), { title: 'Seed', description: 'Fixes any random choice.' }),
});
export type PlanOptions = z.infer<typeof planOptions>;

/** Which nodes may be checked, at what price, and which of them matter. Labelling and evaluation obey these too. */
export const constraintOptions = z.object({
  forbid: parameter(ids.default([]), { title: 'Forbidden', description: 'Ids of nodes that must not be picked.' }),
  forbidWhere: parameter(column, { title: 'Forbidden where', description: CONDITION }),
  require: parameter(ids.default([]), {
    title: 'Required',
    description: 'Ids of nodes that must be picked. They count toward the budget.',
  }),
  requireWhere: parameter(column, { title: 'Required where', description: CONDITION }),
  observed: parameter(ids.default([]), {
    title: 'Already observed',
    description: 'Ids of nodes that are measured already, such as sensors in place.',
  }),
  observedWhere: parameter(column, { title: 'Already observed where', description: CONDITION }),
  only: parameter(column, {
    title: 'Only nodes where',
    description: `Pick and score only one type of node; the others still carry information. ${CONDITION}`,
  }),
  costColumn: parameter(column, {
    title: 'Cost',
    description:
      'The column with the cost of checking each node. Under a spending cap, picks go by gain for the money.',
  }),
  spendingCap: parameter(z.number().positive().optional(), {
    title: 'Spending cap',
    description: 'The most that the picks may cost together.',
    placeholder: 'none',
  }),
  importanceColumn: parameter(column, {
    title: 'Importance',
    description: "The column that says how much each node's error matters. 0 leaves a node out of the score.",
  }),
  noiseColumn: parameter(column, {
    title: 'Noise',
    description: 'The column with the standard deviation of a check of each node, in place of σ.',
  }),
});
export type Constraints = z.infer<typeof constraintOptions>;

/** The lists of nodes, each with a condition of the same name followed by "Where". */
export const nodeRoles = ['forbid', 'require', 'observed'] as const;
export type NodeRole = (typeof nodeRoles)[number];
