import { formatCount } from '../numbers';
import { graphFromSortedEdges, type EdgeList, type Graph } from '../graph/graph';
import { bucketOffsets } from '../linalg/sparse';
import type { Draft } from './draft';
import type { ImportOptions } from './options';
import { Lines, Refusal } from './problems';
import type { WayOut } from './report';

export interface Merged {
  readonly graph: Graph;
  readonly arcs?: EdgeList;
  readonly mergeRule: string;
}

const rules = {
  directed: 'Repeats in one direction add up, and a pair listed in both directions takes the larger total.',
  undirected: 'The file is undirected, so all edges between a pair add up.',
  sum: 'All edges between a pair add up.',
  mean: 'A pair takes the mean of its edges.',
  max: 'A pair takes the largest of its edges.',
  any: 'A pair is linked if it has any tie, whatever its sign or direction.',
};

type Rule = ImportOptions['merge'] | 'any';

/** The edges listed for one pair of nodes, in one direction or in both. */
class Tally {
  count = 0;
  total = 0;
  largest = 0;

  add(weight: number): void {
    this.count++;
    this.total += weight;
    if (weight > this.largest) this.largest = weight;
  }

  clear(): void {
    this.count = this.total = this.largest = 0;
  }

  by(merge: Rule): number {
    return merge === 'max' || merge === 'any' ? this.largest : merge === 'mean' ? this.total / this.count : this.total;
  }
}

class EdgeListBuilder {
  private count = 0;
  private readonly list: EdgeList;

  constructor(capacity: number) {
    this.list = {
      sources: new Int32Array(capacity),
      targets: new Int32Array(capacity),
      weights: new Float64Array(capacity),
    };
  }

  add(source: number, target: number, weight: number): void {
    this.list.sources[this.count] = source;
    this.list.targets[this.count] = target;
    this.list.weights[this.count++] = weight;
  }

  finish(): EdgeList {
    const { list, count } = this;
    if (count === list.sources.length) return list;
    return {
      sources: list.sources.slice(0, count),
      targets: list.targets.slice(0, count),
      weights: list.weights.slice(0, count),
    };
  }
}

/** Makes one edge of all that are listed for a pair, in O(nodes + edges). Node k of the draft becomes `position[k]`. */
export function mergeEdges(
  draft: Draft,
  strengths: Float64Array,
  position: Int32Array,
  options: Pick<ImportOptions, 'weights'> & { merge: Rule },
): Merged {
  const { edges, lows, highs } = sortByPair(draft, strengths, position);
  let undirectedCount = 0;
  for (let edge = 0; edge < draft.edgeCount; edge++) undirectedCount += draft.undirected[edge];
  const directed = undirectedCount < draft.edgeCount;
  const { merge } = options;
  const scaled = options.weights === 'log' ? Math.log1p : (weight: number): number => weight;

  const pairs = new EdgeListBuilder(edges.length);
  const arcs = directed ? new EdgeListBuilder(edges.length + undirectedCount) : undefined;
  const [all, up, down] = [new Tally(), new Tally(), new Tally()];
  let lopsided = false;
  const isRepeat = new Uint8Array(draft.edgeCount);
  const ways = waysOf(draft, position);
  // In loops of their own these scattered reads overlap, which matters once the edges outgrow the cache.
  const [sortedWays, sortedStrengths] = [new Uint8Array(edges.length), new Float64Array(edges.length)];
  for (let at = 0; at < edges.length; at++) sortedWays[at] = ways[edges[at]];
  for (let at = 0; at < edges.length; at++) sortedStrengths[at] = strengths[edges[at]];
  for (let at = 0; at < edges.length; at++) {
    const edge = edges[at];
    const strength = sortedStrengths[at];
    const ascending = sortedWays[at] === UP;
    const bothWays = sortedWays[at] === BOTH_WAYS;
    if (all.count > 0) isRepeat[edge] = bothWays || (ascending ? up : down).count > 0 ? SAME_WAY : OTHER_WAY;
    all.add(strength);
    if (bothWays || ascending) up.add(strength);
    if (bothWays || !ascending) down.add(strength);
    if (at + 1 < edges.length && lows[at + 1] === lows[at] && highs[at + 1] === highs[at]) continue;

    if (all.total === Infinity)
      throw new Refusal(draft.file, 'The weights are too large to add up. Scale them down.', {
        line: draft.edgeLines[edge],
      });
    pairs.add(lows[at], highs[at], scaled(merge === 'auto' ? Math.max(up.total, down.total) : all.by(merge)));
    if (up.count > 0) arcs?.add(lows[at], highs[at], scaled(up.by(merge)));
    if (down.count > 0) arcs?.add(highs[at], lows[at], scaled(down.by(merge)));
    lopsided ||= up.count > 0 && down.count > 0 && up.total !== down.total;
    all.clear();
    up.clear();
    down.clear();
  }
  if (merge !== 'any') reportRepeats(draft, isRepeat, merge, lopsided);
  const mergeRule = rules[merge === 'auto' ? (directed ? 'directed' : 'undirected') : merge];
  return {
    graph: graphFromSortedEdges(position.length, pairs.finish()),
    ...(arcs && { arcs: arcs.finish() }),
    mergeRule,
  };
}

const SAME_WAY = 1;
const OTHER_WAY = 2;

const [UP, DOWN, BOTH_WAYS] = [0, 1, 2];

/** Whether each edge leads to the higher of its ends, to the lower, or to both. */
function waysOf({ edgeCount, sources, targets, undirected }: Draft, position: Int32Array): Uint8Array {
  const ways = new Uint8Array(edgeCount);
  for (let edge = 0; edge < edgeCount; edge++) {
    ways[edge] = undirected[edge] ? BOTH_WAYS : position[sources[edge]] < position[targets[edge]] ? UP : DOWN;
  }
  return ways;
}

interface SortedEdges {
  readonly edges: Int32Array;
  readonly lows: Int32Array;
  readonly highs: Int32Array;
}

/** The edges that are neither loops nor of weight 0, by lower and then higher end: two stable counting sorts. */
function sortByPair(draft: Draft, strengths: Float64Array, position: Int32Array): SortedEdges {
  const listed = emptyEdges(draft.edgeCount);
  const loops = new Lines();
  let count = 0;
  for (let edge = 0; edge < draft.edgeCount; edge++) {
    if (strengths[edge] === 0) continue;
    const source = position[draft.sources[edge]];
    const target = position[draft.targets[edge]];
    if (source === target) loops.add(draft.edgeLines[edge]);
    else {
      listed.edges[count] = edge;
      listed.lows[count] = Math.min(source, target);
      listed.highs[count++] = Math.max(source, target);
    }
  }
  draft.notices.warn(`Dropped ${formatCount(loops.lineCount, 'self loop')}. The nodes are kept.`, loops);
  const kept = {
    edges: listed.edges.subarray(0, count),
    lows: listed.lows.subarray(0, count),
    highs: listed.highs.subarray(0, count),
  };
  const byHigh = sortInto(emptyEdges(count), kept, kept.highs, position.length);
  return sortInto(kept, byHigh, byHigh.lows, position.length);
}

function emptyEdges(count: number): SortedEdges {
  return { edges: new Int32Array(count), lows: new Int32Array(count), highs: new Int32Array(count) };
}

function sortInto(out: SortedEdges, { edges, lows, highs }: SortedEdges, keys: Int32Array, size: number): SortedEdges {
  const next = bucketOffsets(keys, size);
  for (let at = 0; at < keys.length; at++) {
    const slot = next[keys[at]]++;
    out.edges[slot] = edges[at];
    out.lows[slot] = lows[at];
    out.highs[slot] = highs[at];
  }
  return out;
}

/** A merge deserves a warning where it changed a weight unasked. `lopsided`: some pair's two directions differ. */
function reportRepeats(
  { edgeLines, notices }: Draft,
  isRepeat: Uint8Array,
  merge: ImportOptions['merge'],
  lopsided: boolean,
): void {
  const [same, other] = [new Lines(), new Lines()];
  for (let edge = 0; edge < isRepeat.length; edge++) {
    if (isRepeat[edge]) (isRepeat[edge] === SAME_WAY || merge !== 'auto' ? same : other).add(edgeLines[edge]);
  }
  const choices: WayOut[] = [
    { label: 'take the sum', options: { merge: 'sum' } },
    { label: 'take the mean', options: { merge: 'mean' } },
    { label: 'take the maximum', options: { merge: 'max' } },
  ];
  const waysOut = merge === 'auto' ? choices : undefined;
  const effect = {
    auto: 'adding the weights',
    sum: 'adding the weights',
    mean: 'taking the mean',
    max: 'taking the maximum',
  }[merge];
  notices[merge === 'auto' ? 'warn' : 'note'](
    `Merged ${formatCount(same.lineCount, 'repeated edge')} by ${effect}.`,
    same,
    waysOut,
  );
  notices[lopsided ? 'warn' : 'note'](
    `Merged ${formatCount(other.lineCount, 'pair')} listed in both directions by taking the larger direction.`,
    other,
    waysOut,
  );
}
