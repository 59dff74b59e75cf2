import type { Estimates } from '../../goals/estimates';
import { tallies } from '../../goals/tallies';
import type { Tally } from '../../goals/tally';
import { idTable, type Network } from '../../graph/network';
import { isAnswered, type Answer } from '../../project/answers';
import { scopeDigest, type Expectation } from '../../project/audits';
import { nodesWhere } from '../../project/planning/columns';
import type { Question } from '../../project/question';
import { nodesInRole } from '../plan/constraints';

/** The nodes that a question is about, and what is added up over them. */
export interface Frame {
  readonly size: number;
  /** Their answers, oldest first. */
  readonly answers: readonly Answer[];
  /** Those without an answer, and of these the ones that can still be asked for. */
  readonly unanswered: Int32Array;
  readonly drawable: Int32Array;
  readonly tally: Tally;
  digest(): string;
}

const [OUTSIDE, ANSWERED, BARRED, OPEN] = [0, 1, 2, 3];

export function frameOf(question: Question, network: Network, estimates: Estimates): Frame {
  const { ids } = network;
  const { constraints } = question.plan;
  const states = new Uint8Array(ids.length).fill(constraints.only ? OUTSIDE : OPEN);
  if (constraints.only) for (const node of nodesWhere(network, constraints.only)) states[node] = OPEN;
  for (const node of nodesInRole(constraints, 'forbid', network)) states[node] &&= BARRED;
  const answers = question.answers.filter((answer) => {
    const node = idTable(network).get(answer.id);
    if (node === undefined || states[node] === OUTSIDE) return false;
    states[node] = isAnswered(answer) ? ANSWERED : BARRED;
    return isAnswered(answer);
  });
  const [unanswered, drawable] = [BARRED, OPEN].map((least) => {
    const nodes = new Int32Array(ids.length);
    let count = 0;
    for (let node = 0; node < ids.length; node++) if (states[node] >= least) nodes[count++] = node;
    return nodes.subarray(0, count);
  });
  const size = answers.length + unanswered.length;
  return {
    ...{ size, answers, unanswered, drawable },
    tally: tallies[question.goal]({ ...question, above: question.label.conclusions?.above }, estimates),
    digest: () => scopeDigest(constraints.only ? ids.filter((_, node) => states[node] !== OUTSIDE) : ids),
  };
}

/** What the model expects of a quantity over some nodes. */
export interface Moments extends Expectation {
  /** The sums of the squares of the nodes' expectations, of their standard deviations, and of their variances. */
  squares: number;
  deviations: number;
  variances: number;
}

export function momentsOver(nodes: Int32Array, { quantities, opined, expect, deviations }: Tally): Moments[] {
  const sums = quantities.map(({ key }) => ({ key, total: 0, highest: 0, squares: 0, deviations: 0, variances: 0 }));
  let node = 0;
  const add = (place: number, value: number): void => {
    const own = sums[place];
    const variance = quantities[place].kind === 'sum' ? deviations![node] ** 2 : Math.max(0, value * (1 - value));
    own.total += value;
    own.highest = Math.max(own.highest, value);
    own.squares += value * value;
    own.deviations += Math.sqrt(variance);
    own.variances += variance;
  };
  if (opined) for (node of nodes) expect(node, add);
  return sums;
}
