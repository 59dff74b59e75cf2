import { Buckets } from './buckets';
import { POOL_SLACK } from './constants';
import { Carver, Integers } from './integers';

/**
 * The graph that is left as nodes are eliminated, without its fill (Amestoy, Davis and Duff 1996). A node is a
 * *variable* until it is eliminated, and then an *element*, which stands for the clique among the variables it lists.
 * A variable lists its elements first and its neighbouring variables after. Variables with the same lists merge into
 * one of greater weight.
 */
@unmanaged
export class QuotientGraph {
  /** The total weight of the variables. */
  remaining: i32;
  /** How many nodes have gone into `order`, and the operations of factoring them. */
  placed: i32;
  flops: f64;
  private size: i32;
  private order: Integers;
  private sparePool: Integers;
  private poolLength: i32;
  private pool: Integers;
  private poolUsed: i32;
  private start: Integers;
  private length: Integers;
  private elementCount: Integers;
  /** How many nodes a variable stands for; 0 for any other node. */
  private weight: Integers;
  /** An upper bound on the weight of a variable's neighbours. */
  private degree: Integers;
  /** The weight of an element's variables; 0 once another element contains them all. */
  private cliqueWeight: Integers;
  /** The part of that weight outside the newest clique, valid where `stamp` names the pivot. */
  private outside: Integers;
  /** Twice the most edges among a variable's neighbours that one of its older cliques adds to the newest. */
  private linked: StaticArray<f64>;
  private stamp: Integers;
  /** A circular list through the nodes that one variable stands for. */
  private nextMember: Integers;
  private hashHeads: Integers;
  private hashNext: Integers;
  private hashes: Integers;
  private listedBy: Integers;
  private comparison: i32;
  private queue: Buckets;

  /** See `startElimination`. Nodes whose entry in `order` is not 0 take no part. */
  static create(room: Carver, size: i32, offsets: Integers, lists: Integers, order: Integers): QuotientGraph {
    const graph = changetype<QuotientGraph>(room.take(offsetof<QuotientGraph>() >> 2));
    graph.size = size;
    graph.order = order;
    graph.pool = lists;
    graph.poolUsed = offsets[size];
    graph.poolLength = offsets[size] + POOL_SLACK * size;
    graph.start = offsets;
    graph.length = room.take(size);
    graph.elementCount = room.take(size);
    graph.weight = room.take(size);
    graph.degree = room.take(size);
    graph.cliqueWeight = room.take(size);
    graph.outside = room.take(size);
    graph.stamp = room.take(size, -1);
    graph.nextMember = room.take(size);
    graph.hashHeads = room.take(size, -1);
    graph.hashNext = room.take(size);
    graph.hashes = room.take(size);
    graph.listedBy = room.take(size);
    graph.linked = changetype<StaticArray<f64>>(room.reserve(2 * size));
    graph.queue = Buckets.create(room, size);
    graph.sparePool = changetype<Integers>(room.reserve(graph.poolLength));
    for (let node = 0; node < size; node++) {
      graph.nextMember[node] = node;
      if (order[node]) continue;
      graph.degree[node] = graph.length[node] = offsets[node + 1] - offsets[node];
      graph.weight[node] = 1;
      graph.remaining++;
      graph.queue.insert(node, graph.degree[node]);
    }
    return graph;
  }

  /** Eliminates the variable that promises the least fill. Returns the weight of the clique that it leaves. */
  eliminateNext(): i32 {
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

  private retire(variable: i32): void {
    this.remaining -= this.weight[variable];
    this.weight[variable] = 0;
    let member = variable;
    do {
      this.order[this.placed++] = member;
      member = this.nextMember[member];
    } while (member != variable);
  }

  /** The pivot becomes an element that lists all of its neighbours, and absorbs its own elements. */
  private formClique(pivot: i32): void {
    if (this.poolUsed + this.remaining > this.poolLength) this.compact(pivot);
    const pool = this.pool;
    const start = this.start;
    const length = this.length;
    const cliqueWeight = this.cliqueWeight;
    const first = this.poolUsed;
    const variablesStart = start[pivot] + this.elementCount[pivot];
    for (let at = start[pivot]; at < variablesStart; at++) {
      const element = pool[at];
      if (cliqueWeight[element] == 0) continue;
      this.addToClique(pivot, start[element], start[element] + length[element]);
      cliqueWeight[element] = 0;
    }
    this.addToClique(pivot, variablesStart, start[pivot] + length[pivot]);
    start[pivot] = first;
    length[pivot] = this.poolUsed - first;
  }

  private addToClique(pivot: i32, from: i32, to: i32): void {
    const pool = this.pool;
    const weight = this.weight;
    const stamp = this.stamp;
    for (let at = from; at < to; at++) {
      const variable = pool[at];
      if (weight[variable] == 0 || stamp[variable] == pivot) continue;
      stamp[variable] = pivot;
      pool[this.poolUsed++] = variable;
      this.cliqueWeight[pivot] += weight[variable];
      this.queue.remove(variable);
    }
  }

  private measureOverlaps(pivot: i32): void {
    const pool = this.pool;
    const start = this.start;
    const elementCount = this.elementCount;
    const weight = this.weight;
    const cliqueWeight = this.cliqueWeight;
    const outside = this.outside;
    const stamp = this.stamp;
    for (let at = start[pivot], end = at + this.length[pivot]; at < end; at++) {
      const variable = pool[at];
      const share = weight[variable];
      for (let entry = start[variable], last = entry + elementCount[variable]; entry < last; entry++) {
        const element = pool[entry];
        outside[element] = (stamp[element] == pivot ? outside[element] : cliqueWeight[element]) - share;
        stamp[element] = pivot;
      }
    }
  }

  /** Drops from a variable's list all that the new clique covers, and bounds its degree outside that clique. */
  private prune(variable: i32, pivot: i32): void {
    const pool = this.pool;
    const weight = this.weight;
    const outside = this.outside;
    const stamp = this.stamp;
    const first = this.start[variable];
    const variablesStart = first + this.elementCount[variable];
    let kept = first;
    let beyond = 0;
    let linked: f64 = 0;
    let hash = 0;
    for (let at = first; at < variablesStart; at++) {
      const element = pool[at];
      if (outside[element] <= 0) this.cliqueWeight[element] = 0;
      else {
        beyond = min(beyond + outside[element], this.remaining);
        linked = max(linked, f64(outside[element]) * (2 * this.cliqueWeight[element] - outside[element]));
        hash += element;
        pool[kept++] = element;
      }
    }
    const elementsEnd = kept;
    for (let at = variablesStart, end = first + this.length[variable]; at < end; at++) {
      const other = pool[at];
      if (weight[other] == 0 || stamp[other] == pivot) continue;
      beyond += weight[other];
      hash += other;
      pool[kept++] = other;
    }
    if (beyond == 0) {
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
    this.degree[variable] = min(this.degree[variable], beyond);
    this.linked[variable] = linked;
    const bucket = i32(u32(hash) % u32(this.size));
    this.hashes[variable] = bucket;
    this.hashNext[variable] = this.hashHeads[bucket];
    this.hashHeads[bucket] = variable;
  }

  /** Merges the variables of this one's hash bucket that have equal lists, and empties the bucket. */
  private mergeTwins(member: i32): void {
    const pool = this.pool;
    const start = this.start;
    const length = this.length;
    const weight = this.weight;
    const hashNext = this.hashNext;
    const listedBy = this.listedBy;
    const nextMember = this.nextMember;
    const bucket = this.hashes[member];
    for (let keeper = this.hashHeads[bucket]; keeper >= 0 && hashNext[keeper] >= 0; keeper = hashNext[keeper]) {
      if (weight[keeper] == 0) continue;
      const comparison = ++this.comparison;
      for (let at = start[keeper], end = at + length[keeper]; at < end; at++) listedBy[pool[at]] = comparison;
      for (let twin = hashNext[keeper]; twin >= 0; twin = hashNext[twin]) {
        if (weight[twin] == 0 || length[twin] != length[keeper]) continue;
        let at = start[twin];
        const end = at + length[twin];
        while (at < end && listedBy[pool[at]] == comparison) at++;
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
  private requeue(pivot: i32): void {
    const pool = this.pool;
    const weight = this.weight;
    const degree = this.degree;
    const first = this.start[pivot];
    let kept = first;
    for (let at = first, end = first + this.length[pivot]; at < end; at++) {
      const variable = pool[at];
      if (weight[variable] == 0) continue;
      pool[kept++] = variable;
      const inside = this.cliqueWeight[pivot] - weight[variable];
      const total = min(degree[variable] + inside, this.remaining - weight[variable]);
      degree[variable] = total;
      const fill = max(0.0, f64(total) * total - f64(inside) * inside - this.linked[variable] / 2);
      this.queue.insert(variable, i32(sqrt(fill / weight[variable])));
    }
    this.length[pivot] = kept - first;
    this.poolUsed = kept;
  }

  /** Moves the lists still in use to the other pool. Together they never outgrow the original graph. */
  private compact(pivot: i32): void {
    const pool = this.sparePool;
    let used = 0;
    for (let node = 0; node < this.size; node++) {
      if (this.weight[node] == 0 && this.cliqueWeight[node] == 0 && node != pivot) continue;
      const from = this.start[node];
      this.start[node] = used;
      for (let at = from, end = from + this.length[node]; at < end; at++) pool[used++] = this.pool[at];
    }
    this.sparePool = this.pool;
    this.pool = pool;
    this.poolUsed = used;
  }
}
