import { SondeError } from '../../errors';
import { goals } from '../../goals';
import type { Method } from '../../goals/plan';
import { idTable, type Network } from '../../graph/network';
import { rowCount, rowOf, type SparseRows } from '../../linalg/sparse';
import type { Checked, PlanRequest } from '../../sampling/problem';
import { checkedNodes, type Answer } from '../../project/answers';
import type { Question } from '../../project/question';
import { resolveConstraints, type NodeConstraints } from './constraints';
import type { Measurements } from './measurements';
import { DEFAULT_BUDGET } from '../../project/planning/options';

type Candidates = Pick<PlanRequest, 'checked' | 'allowed' | 'required' | 'costs' | 'noise' | 'measurements'>;

/**
 * A question's goal, options, constraints and answers as the engine's request. Pass `measurements` when the question
 * has a source of them; picks are then its rows.
 */
export function planRequest(question: Question, network: Network, measurements?: Measurements): PlanRequest & Method {
  const { goal, classes, positiveClass, plan } = question;
  const { budget, targetError, method, exchanges, seed } = plan.options;
  const constraints = resolveConstraints(plan.constraints, network);
  const nodes = nodeCandidates(question, network, constraints);
  const candidates = measurements ? rowCandidates(question, measurements, nodes) : nodes;
  const { spendingCap, importances } = constraints;
  const open = targetError !== undefined || spendingCap !== undefined;
  const positive = classes.indexOf(positiveClass ?? '');
  if (
    goals[goal].search &&
    positiveClass === undefined &&
    candidates.checked.some(({ label }) => label !== undefined)
  ) {
    throw new SondeError('invalid-input', `Say which class to look for: ${classes.join(', ')}, or one not yet found.`);
  }
  return {
    goal,
    method,
    parameters: plan.parameters,
    seed,
    targetError,
    exchanges,
    spendingCap,
    importances,
    ...candidates,
    budget: budget ?? (open ? (measurements ?? network).ids.length : DEFAULT_BUDGET),
    // A class that no answer has named yet takes the next free index.
    positiveClass: !goals[goal].search ? undefined : positive >= 0 ? positive : classes.length,
  };
}

function nodeCandidates(question: Question, network: Network, constraints: NodeConstraints): Candidates {
  const { observed, required, costs, noise } = constraints;
  const checked = withObserved(checkedNodes(question, network), observed);
  const allowed = withoutUnanswered(constraints.allowed, question.answers, network);
  return { checked, allowed, required: stillOpen(required, checked, allowed), costs, noise };
}

/**
 * A row is forbidden when any of its nodes is, and costs what its nodes cost together. With noise per node, each node
 * is read with its own, so a row's variance is Σ c² σ². Checked nodes join C as further rows, which cannot be picked.
 */
function rowCandidates({ plan }: Question, measurements: Measurements, nodes: Candidates): Candidates {
  if (nodes.required?.length) {
    throw new SondeError(
      'invalid-input',
      'Required nodes cannot be picked while checks measure several nodes. Lift them.',
    );
  }
  const count = measurements.ids.length;
  const matrix = withUnitRows(measurements.matrix, nodes.checked);
  const perRow = (value: (node: number, weight: number) => number): Float64Array =>
    new Float64Array(rowCount(matrix)).map((_, row) => {
      const { indices, values } = rowOf(matrix, row);
      let total = 0;
      for (let at = 0; at < indices.length; at++) total += value(indices[at], values[at]);
      return total;
    });
  const barred = perRow((node) => Number(nodes.allowed?.[node] === 0));
  const usable = Uint8Array.from(barred, (members, row) => Number(members === 0 && row < count));
  const allowed = withoutUnanswered(usable, plan.measured, measurements);
  const checked = [
    ...checkedNodes({ answers: plan.measured, classes: [] }, measurements),
    ...nodes.checked.map(({ label }, at) => ({ node: count + at, label })),
  ];
  const { costs, noise } = nodes;
  return {
    measurements: matrix,
    checked,
    allowed,
    costs: costs && perRow((node) => costs[node]),
    noise: noise && perRow((node, weight) => (weight * noise[node]) ** 2).map(Math.sqrt),
  };
}

function withUnitRows(matrix: SparseRows, checked: readonly Checked[]): SparseRows {
  if (checked.length === 0) return matrix;
  const entries = matrix.indices.length;
  return {
    offsets: Int32Array.from([...matrix.offsets, ...checked.map((_, at) => entries + at + 1)]),
    indices: Int32Array.from([...matrix.indices, ...checked.map(({ node }) => node)]),
    values: Float64Array.from([...matrix.values, ...checked.map(() => 1)]),
  };
}

function withObserved(answered: Checked[], observed: readonly number[]): Checked[] {
  if (observed.length === 0) return answered;
  const known = new Set(answered.map(({ node }) => node));
  return [...observed.filter((node) => !known.has(node)).map((node) => ({ node })), ...answered];
}

/** What was skipped, or cannot be checked, is not asked for again. */
function withoutUnanswered(
  allowed: Uint8Array | undefined,
  answers: readonly Answer[],
  candidates: Pick<Network, 'ids'>,
): Uint8Array | undefined {
  const passed = answers.flatMap(({ id, status }) =>
    status === 'answered' ? [] : (idTable(candidates).get(id) ?? []),
  );
  if (passed.length === 0) return allowed;
  const left = allowed?.slice() ?? new Uint8Array(candidates.ids.length).fill(1);
  for (const candidate of passed) left[candidate] = 0;
  return left;
}

function stillOpen(required: number[], checked: readonly Checked[], allowed?: Uint8Array): number[] {
  if (required.length === 0) return required;
  const done = new Set(checked.map(({ node }) => node));
  return required.filter((node) => !done.has(node) && allowed?.[node] !== 0);
}
