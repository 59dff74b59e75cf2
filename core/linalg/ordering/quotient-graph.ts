import type { Pattern } from '../sparse';
import { Buckets } from './buckets';

/**
 * The graph that is left as nodes are eliminated, without its fill (Amestoy, Davis and Duff 1996). A node is a
 * *variable* until it is eliminated, and then an *element*, which stands for the clique among the variables it lists.
 * A variable lists its elements first and its neighbouring variables after. Variables with the same lists merge into
 * one of greater weight.
 */
export class QuotientGraph {
  /** The total weight of the variables. */
  remaining = 0;
  private pool: Int32Array;
  private poolUsed: number;
  private readonly start: Int32Array;
  private readonly length: Int32Array;
  private readonly elementCount: Int32Array;
  /** How many nodes a variable stands for; 0 for any other node. */
  private readonly weight: Int32Array;
  /** An upper bound on the weight of a variable's neighbours. */
  private readonly degree: Int32Array;
  /** The weight of an element's variables; 0 once another element contains them all. */
  private readonly cliqueWeight: Int32Array;
  /** The part of that weight outside the newest clique, valid where `stamp` names the pivot. */
  private readonly outside: Int32Array;
  /** Twice the most edges among a variable's neighbours that one of its older cliques adds to the newest. */
  private readonly linked: Float64Array;
  private readonly stamp: Int32Array;
  /** A circular list through the nodes that one variable stands for. */
  private readonly nextMember: Int32Array;
  private readonly hashHeads: Int32Array;
  private readonly hashNext: Int32Array;
  private readonly hashes: Int32Array;
  private readonly listedBy: Int32Array;
  private comparison = 0;
  private readonly queue: Buckets;

  /** Nodes marked in `leftOut` take no part. */
  constructor(
    { offsets, indices }: Pattern,
    leftOut: Uint8Array,
    private readonly emit: (node: number) => void,
  ) {
    const size = offsets.length - 1;
    this.pool = new Int32Array(indices.length + 4 * size);
    this.pool.set(indices);
    this.poolUsed = indices.length;
    this.start = offsets.slice(0, size);
    this.length = new Int32Array(size);
    this.elementCount = new Int32Array(size);
    this.weight = new Int32Array(size);
    this.degree = new Int32Array(size);
    this.cliqueWeight = new Int32Array(size);
    this.outside = new Int32Array(size);
    this.stamp = new Int32Array(size).fill(-1);
    this.nextMember = new Int32Array(size);
    this.hashHeads = new Int32Array(size).fill(-1);
    this.hashNext = new Int32Array(size);
    this.hashes = new Int32Array(size);
    this.listedBy = new Int32Array(size);
    this.linked = new Float64Array(size);
    this.queue = new Buckets(size);
    for (let node = 0; node < size; node++) {
      this.nextMember[node] = node;
      if (leftOut[node]) continue;
      this.degree[node] = this.length[node] = offsets[node + 1] - offsets[node];
      this.weight[node] = 1;
      this.remaining++;
      this.queue.insert(node, this.degree[node]);
    }
  }

  /** Eliminates the variable that promises the least fill. Returns the weight of the clique that it leaves. */
  eliminateNext(): number {
    const pivot = this.queue.takeLowest();
    this.retire(pivot);
    this.formClique(pivot);
    this.measureOverlaps(pivot);
    const first = this.start[pivot];
    const end = first + this.length[pivot];
    for (let at = first; at < end; at++) this.prune(this.pool[at], pivot);
    for (let at = first; at < end; at++) if (this.weight[this.pool[at]] > 0) this.mergeTwins(this.pool[at]);
    this.requeue(pivot);
    return this.cliqueWeight[pivot];
  }

  /** Emits all that is left, in order of promise, without following the eliminations. */
  finish(): void {
    while (this.remaining > 0) this.retire(this.queue.takeLowest());
  }

  private retire(variable: number): void {
    this.remaining -= this.weight[variable];
    this.weight[variable] = 0;
    let member = variable;
    do {
      this.emit(member);
      member = this.nextMember[member];
    } while (member !== variable);
  }

  /** The pivot becomes an element that lists all of its neighbours, and absorbs its own elements. */
  private formClique(pivot: number): void {
    if (this.poolUsed + this.remaining > this.pool.length) this.compact(pivot);
    const { pool, start, length, cliqueWeight } = this;
    const first = this.poolUsed;
    const variablesStart = start[pivot] + this.elementCount[pivot];
    for (let at = start[pivot]; at < variablesStart; at++) {
      const element = pool[at];
      if (cliqueWeight[element] === 0) continue;
      this.addToClique(pivot, start[element], start[element] + length[element]);
      cliqueWeight[element] = 0;
    }
    this.addToClique(pivot, variablesStart, start[pivot] + length[pivot]);
    start[pivot] = first;
    length[pivot] = this.poolUsed - first;
  }

  private addToClique(pivot: number, from: number, to: number): void {
    const { pool, weight, stamp } = this;
    for (let at = from; at < to; at++) {
      const variable = pool[at];
      if (weight[variable] === 0 || stamp[variable] === pivot) continue;
      stamp[variable] = pivot;
      pool[this.poolUsed++] = variable;
      this.cliqueWeight[pivot] += weight[variable];
      this.queue.remove(variable);
    }
  }

  private measureOverlaps(pivot: number): void {
    const { pool, start, elementCount, weight, cliqueWeight, outside, stamp } = this;
    for (let at = start[pivot], end = at + this.length[pivot]; at < end; at++) {
      const variable = pool[at];
      const share = weight[variable];
      for (let entry = start[variable], last = entry + elementCount[variable]; entry < last; entry++) {
        const element = pool[entry];
        outside[element] = (stamp[element] === pivot ? outside[element] : cliqueWeight[element]) - share;
        stamp[element] = pivot;
      }
    }
  }

  /** Drops from a variable's list all that the new clique covers, and bounds its degree outside that clique. */
  private prune(variable: number, pivot: number): void {
    const { pool, weight, outside, stamp } = this;
    const first = this.start[variable];
    const variablesStart = first + this.elementCount[variable];
    let kept = first;
    let beyond = 0;
    let linked = 0;
    let hash = 0;
    for (let at = first; at < variablesStart; at++) {
      const element = pool[at];
      if (outside[element] <= 0) this.cliqueWeight[element] = 0;
      else {
        beyond = Math.min(beyond + outside[element], this.remaining);
        linked = Math.max(linked, outside[element] * (2 * this.cliqueWeight[element] - outside[element]));
        hash = (hash + element) | 0;
        pool[kept++] = element;
      }
    }
    const elementsEnd = kept;
    for (let at = variablesStart, end = first + this.length[variable]; at < end; at++) {
      const other = pool[at];
      if (weight[other] === 0 || stamp[other] === pivot) continue;
      beyond += weight[other];
      hash = (hash + other) | 0;
      pool[kept++] = other;
    }
    if (beyond === 0) {
      // Its neighbours are exactly the clique, so eliminating it now adds no fill.
      this.cliqueWeight[pivot] -= weight[variable];
      this.retire(variable);
      return;
    }
    // There is room for the pivot, because the entry that tied the variable to it has gone.
    pool[kept] = pool[elementsEnd];
    pool[elementsEnd] = pivot;
    this.elementCount[variable] = elementsEnd - first + 1;
    this.length[variable] = kept - first + 1;
    this.degree[variable] = Math.min(this.degree[variable], beyond);
    this.linked[variable] = linked;
    const bucket = (hash >>> 0) % this.hashHeads.length;
    this.hashes[variable] = bucket;
    this.hashNext[variable] = this.hashHeads[bucket];
    this.hashHeads[bucket] = variable;
  }

  /** Merges the variables of this one's hash bucket that have equal lists, and empties the bucket. */
  private mergeTwins(member: number): void {
    const { pool, start, length, weight, hashNext, listedBy, nextMember } = this;
    const bucket = this.hashes[member];
    for (let keeper = this.hashHeads[bucket]; keeper >= 0 && hashNext[keeper] >= 0; keeper = hashNext[keeper]) {
      if (weight[keeper] === 0) continue;
      const comparison = ++this.comparison;
      for (let at = start[keeper], end = at + length[keeper]; at < end; at++) listedBy[pool[at]] = comparison;
      for (let twin = hashNext[keeper]; twin >= 0; twin = hashNext[twin]) {
        if (weight[twin] === 0 || length[twin] !== length[keeper]) continue;
        let at = start[twin];
        const end = at + length[twin];
        while (at < end && listedBy[pool[at]] === comparison) at++;
        if (at < end) continue;
        weight[keeper] += weight[twin];
        weight[twin] = 0;
        const after = nextMember[keeper];
        nextMember[keeper] = nextMember[twin];
        nextMember[twin] = after;
      }
    }
    this.hashHeads[bucket] = -1;
  }

  /**
   * Files the clique's variables by approximate mean fill (Rothberg and Eisenstat 1998): of the d² / 2 edges among a
   * variable's neighbours, the c² / 2 within this clique exist already, and so do those of an older clique. Counting
   * half of those left the least fill on public graphs. The root keeps the key below the node count.
   */
  private requeue(pivot: number): void {
    const { pool, weight, degree } = this;
    const first = this.start[pivot];
    let kept = first;
    for (let at = first, end = first + this.length[pivot]; at < end; at++) {
      const variable = pool[at];
      if (weight[variable] === 0) continue;
      pool[kept++] = variable;
      const inside = this.cliqueWeight[pivot] - weight[variable];
      const total = Math.min(degree[variable] + inside, this.remaining - weight[variable]);
      degree[variable] = total;
      const fill = Math.max(0, total * total - inside * inside - this.linked[variable] / 2);
      this.queue.insert(variable, Math.floor(Math.sqrt(fill / weight[variable])));
    }
    this.length[pivot] = kept - first;
    this.poolUsed = kept;
  }

  /** Moves the lists still in use to a new pool. Together they never outgrow the original graph. */
  private compact(pivot: number): void {
    const pool = new Int32Array(this.pool.length);
    let used = 0;
    for (let node = 0; node < this.start.length; node++) {
      if (this.weight[node] === 0 && this.cliqueWeight[node] === 0 && node !== pivot) continue;
      const from = this.start[node];
      this.start[node] = used;
      for (let at = from, end = from + this.length[node]; at < end; at++) pool[used++] = this.pool[at];
    }
    this.pool = pool;
    this.poolUsed = used;
  }
}
