/** Nodes filed under whole-number keys, with constant-time insertion and removal. Of equal keys, the latest is first. */
export class Buckets {
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  private readonly keys: Int32Array;
  private lowest = 0;

  /** Nodes and keys lie below `size`. */
  constructor(size: number) {
    this.heads = new Int32Array(size).fill(-1);
    this.next = new Int32Array(size);
    this.previous = new Int32Array(size);
    this.keys = new Int32Array(size);
  }

  insert(node: number, key: number): void {
    const head = this.heads[key];
    this.keys[node] = key;
    this.next[node] = head;
    this.previous[node] = -1;
    if (head >= 0) this.previous[head] = node;
    this.heads[key] = node;
    if (key < this.lowest) this.lowest = key;
  }

  remove(node: number): void {
    const after = this.next[node];
    const before = this.previous[node];
    if (after >= 0) this.previous[after] = before;
    if (before >= 0) this.next[before] = after;
    else this.heads[this.keys[node]] = after;
  }

  /** Removes and returns a node of the lowest key. There must be one. */
  takeLowest(): number {
    while (this.heads[this.lowest] < 0) this.lowest++;
    const node = this.heads[this.lowest];
    this.remove(node);
    return node;
  }
}
