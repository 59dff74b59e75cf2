import type { Kernels } from '../engine';
import { SPARE_WORDS } from '../kernels/constants';
import type { ResidentVectors } from '../resident-vectors';
import type { SparseRows } from '../sparse';

/**
 * A weighted graph that never grows as nodes are eliminated, because each new edge takes an old one's place. An edge is
 * the two links 2e and 2e + 1, one in the list of each end.
 */
export class Multigraph {
  /** The node that each link leads to. */
  readonly ends: Int32Array;
  /** 0 for an edge that is gone. */
  private readonly weights: Float64Array;
  private readonly next: Int32Array;
  private readonly heads: Int32Array;
  private readonly degrees: Int32Array;
  private readonly linkTo: Int32Array;
  private readonly kernels: Kernels;
  /** The address of the nodes' buckets, by degree. */
  private readonly queue: number;

  /** The graph of the matrix's off-diagonal part, scaled on both sides by `balance`. */
  constructor(memory: ResidentVectors, { offsets, indices, values }: SparseRows, balance: Float64Array) {
    const size = balance.length;
    this.ends = new Int32Array(indices.length);
    this.weights = new Float64Array(indices.length / 2);
    this.next = new Int32Array(indices.length);
    this.heads = new Int32Array(size).fill(-1);
    this.degrees = new Int32Array(size);
    this.linkTo = new Int32Array(size).fill(-1);
    this.kernels = memory.engine.kernels;
    this.queue = this.kernels.createBuckets(memory.integers(4 * size + SPARE_WORDS).byteOffset, size);
    for (let node = 0, link = 0; node < size; node++) {
      this.degrees[node] = offsets[node + 1] - offsets[node];
      this.kernels.fileNode(this.queue, node, this.degrees[node]);
      for (let at = offsets[node]; at < offsets[node + 1] && indices[at] < node; at++, link += 2) {
        this.weights[link >> 1] = -values[at] * balance[node] * balance[indices[at]];
        this.attach(link, node, indices[at]);
        this.attach(link + 1, indices[at], node);
      }
    }
  }

  weightOf(link: number): number {
    return this.weights[link >> 1];
  }

  /** A node of the lowest degree, with one link to each neighbour, lightest first. Remove or reconnect them all. */
  takeLowest(): { node: number; links: number[] } {
    const { ends, weights, linkTo } = this;
    const node = this.kernels.takeLowestNode(this.queue);
    const links: number[] = [];
    for (let link = this.heads[node]; link >= 0; link = this.next[link]) {
      if (weights[link >> 1] === 0) continue;
      const parallel = linkTo[ends[link]];
      if (parallel < 0) links.push((linkTo[ends[link]] = link));
      else {
        weights[parallel >> 1] += weights[link >> 1];
        this.remove(link);
      }
    }
    for (const link of links) linkTo[ends[link]] = -1;
    return { node, links: links.sort((a, b) => weights[a >> 1] - weights[b >> 1]) };
  }

  remove(link: number): void {
    this.weights[link >> 1] = 0;
    this.changeDegree(this.ends[link], -1);
  }

  /** Moves the link's start from the node that was taken to another. */
  reconnect(link: number, start: number, weight: number): void {
    this.weights[link >> 1] = weight;
    this.attach(link, start, this.ends[link]);
    this.ends[link ^ 1] = start;
    this.changeDegree(start, 1);
  }

  private attach(link: number, start: number, end: number): void {
    this.ends[link] = end;
    this.next[link] = this.heads[start];
    this.heads[start] = link;
  }

  private changeDegree(node: number, change: number): void {
    this.kernels.unfileNode(this.queue, node);
    this.kernels.fileNode(this.queue, node, Math.min((this.degrees[node] += change), this.degrees.length - 1));
  }
}
