import type { Engine } from '../engine';
import { PANEL_WIDTH } from '../kernels/constants';
import type { Pattern } from '../sparse';
import { eliminationTree, postorder, toOrdering, type Ordering } from './elimination-tree';

/** Runs of columns that are stored with the same rows below them. Children come before their parents. */
export interface Supernodes extends Ordering {
  /** One more entry than there are supernodes. */
  readonly firstColumns: Int32Array;
  readonly heights: Int32Array;
  readonly parents: Int32Array;
  /** Supernodes below this number form whole subtrees, in postorder, each small enough to be one thread's task. */
  readonly lowCount: number;
}

/** The low subtrees each hold at most this share of the factor. */
export const TASK_SHARE = 1 / 40;

export function findSupernodes(engine: Engine, pattern: Pattern, order: Int32Array): Supernodes {
  const tree = eliminationTree(engine, pattern, order);
  const groups = mergeColumns(tree.parent, tree.heights);
  const { sequence, lowCount } = lowSubtreesFirst(groups, postorder(engine, groups.parents));
  const count = sequence.length;
  const numberOf = toOrdering(sequence).place;
  const firstColumns = new Int32Array(count + 1);
  const heights = new Int32Array(count);
  const parents = new Int32Array(count);
  for (let supernode = 0; supernode < count; supernode++) {
    const group = sequence[supernode];
    firstColumns[supernode + 1] = firstColumns[supernode] + groups.widths[group];
    heights[supernode] = groups.heights[group];
    parents[supernode] = groups.parents[group] < 0 ? -1 : numberOf[groups.parents[group]];
  }
  const next = firstColumns.slice();
  const regrouped = new Int32Array(order.length);
  for (let column = 0; column < order.length; column++) regrouped[next[numberOf[groups.of[column]]]++] = order[column];
  return { ...toOrdering(regrouped), firstColumns, heights, parents, lowCount };
}

/** How many numbers the panels of a supernode hold. */
export function storedEntries(width: number, height: number): number {
  const rest = width % PANEL_WIDTH;
  const squares = (width - rest) * PANEL_WIDTH + rest * rest;
  return width * height + (width * width + squares) / 2;
}

interface Groups {
  readonly of: Int32Array;
  readonly widths: Int32Array;
  readonly heights: Int32Array;
  readonly parents: Int32Array;
}

/** A root this wide takes in every column that reaches this share of it: see ./dense-root.ts, whose sweeps they would slow. */
const DENSE_ROOT = { width: 4500, share: 0.6 };

/** Chains of columns with the same rows go together, and a chain joins its parent's group where the zeros pay. */
function mergeColumns(parent: Int32Array, columnHeight: Int32Array): Groups {
  const size = parent.length;
  const chainChild = new Int32Array(size).fill(-1);
  const chainLength = new Int32Array(size).fill(1);
  for (let column = 0; column < size; column++) {
    const above = parent[column];
    if (above < 0 || columnHeight[column] !== columnHeight[above] + 1) continue;
    chainChild[above] = column;
    chainLength[above] = chainLength[column] + 1;
  }
  // From the roots down, numbering the groups from the end so that parents get the higher numbers.
  const of = new Int32Array(size).fill(-1);
  const widths = new Int32Array(size);
  const heights = new Int32Array(size);
  const parents = new Int32Array(size);
  let lowest = size;
  for (let top = size - 1; top >= 0; top--) {
    if (of[top] >= 0) continue;
    let group = parent[top] < 0 ? -1 : of[parent[top]];
    const joinsRoot =
      group >= 0 &&
      heights[group] === 0 &&
      widths[group] >= DENSE_ROOT.width &&
      columnHeight[top] >= DENSE_ROOT.share * widths[group];
    if (
      group < 0 ||
      !(joinsRoot || worthJoining(chainLength[top], columnHeight[top], widths[group] + heights[group]))
    ) {
      parents[--lowest] = group;
      heights[lowest] = columnHeight[top];
      group = lowest;
    }
    widths[group] += chainLength[top];
    for (let column = top; column >= 0; column = chainChild[column]) of[column] = group;
  }
  for (let column = 0; column < size; column++) of[column] -= lowest;
  return {
    of,
    widths: widths.subarray(lowest),
    heights: heights.subarray(lowest),
    parents: parents.subarray(lowest).map((group) => Math.max(group - lowest, -1)),
  };
}

// Rough nanoseconds over a plan of 100 picks. Only their ratios matter.
const COST = { entryInSolves: 200, rowInSolves: 50, panelInSolves: 400, denseProduct: 0.3, scatteredEntry: 4 };

/** Joining stores zeros, and saves the indexed access of a panel of its own. */
function worthJoining(width: number, height: number, joinedHeight: number): boolean {
  const zeros = width * (joinedHeight - height);
  const added = zeros * (COST.entryInSolves + COST.denseProduct * (joinedHeight + height + width));
  const saved = COST.panelInSolves + COST.rowInSolves * height + COST.scatteredEntry * height * height;
  return added <= saved;
}

/** Rearranges a postorder. */
function lowSubtreesFirst(
  { widths, heights, parents }: Groups,
  sequence: Int32Array,
): { sequence: Int32Array; lowCount: number } {
  const subtreeEntries = new Float64Array(widths.length);
  let total = 0;
  for (let group = 0; group < widths.length; group++) {
    subtreeEntries[group] += storedEntries(widths[group], heights[group]);
    if (parents[group] >= 0) subtreeEntries[parents[group]] += subtreeEntries[group];
    else total += subtreeEntries[group];
  }
  const high: number[] = [];
  let lowCount = 0;
  for (let step = 0; step < sequence.length; step++) {
    const group = sequence[step];
    if (subtreeEntries[group] > total * TASK_SHARE) high.push(group);
    else sequence[lowCount++] = group;
  }
  sequence.set(high, lowCount);
  return { sequence, lowCount };
}
