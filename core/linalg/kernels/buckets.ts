import { Carver, Integers } from './integers';

/** Nodes filed under whole-number keys, with constant-time insertion and removal. Of equal keys, the latest is first. */
@unmanaged
export class Buckets {
  private heads: Integers;
  private next: Integers;
  private previous: Integers;
  private keys: Integers;
  private lowest: i32;

  /** Nodes and keys lie below `size`. */
  static create(room: Carver, size: i32): Buckets {
    const buckets = changetype<Buckets>(room.take(offsetof<Buckets>() >> 2));
    buckets.heads = room.take(size, -1);
    buckets.next = room.take(size);
    buckets.previous = room.take(size);
    buckets.keys = room.take(size);
    return buckets;
  }

  insert(node: i32, key: i32): void {
    const head = this.heads[key];
    this.keys[node] = key;
    this.next[node] = head;
    this.previous[node] = -1;
    if (head >= 0) this.previous[head] = node;
    this.heads[key] = node;
    if (key < this.lowest) this.lowest = key;
  }

  remove(node: i32): void {
    const after = this.next[node];
    const before = this.previous[node];
    if (after >= 0) this.previous[after] = before;
    if (before >= 0) this.next[before] = after;
    else this.heads[this.keys[node]] = after;
  }

  /** Removes and returns a node of the lowest key. There must be one. */
  takeLowest(): i32 {
    while (this.heads[this.lowest] < 0) this.lowest++;
    const node = this.heads[this.lowest];
    this.remove(node);
    return node;
  }
}

// For ../iterative/multigraph.ts, which gives room for four words a node.

export function createBuckets(room: usize, size: i32): usize {
  const buckets = Buckets.create(Carver.at(room), size);
  return changetype<usize>(buckets);
}

export function fileNode(buckets: usize, node: i32, key: i32): void {
  changetype<Buckets>(buckets).insert(node, key);
}

export function unfileNode(buckets: usize, node: i32): void {
  changetype<Buckets>(buckets).remove(node);
}

export function takeLowestNode(buckets: usize): i32 {
  return changetype<Buckets>(buckets).takeLowest();
}
