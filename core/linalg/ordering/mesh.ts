import type { Monitor } from '../../monitor';
import type { Lease } from '../arena';
import type { Engine } from '../engine';
import { DISSECT, FIELDS, UNSEEN } from '../kernels/constants';
import type { Pattern } from '../sparse';
import { sum } from '../vectors';

/** A stretch of the mesh's nodes. */
export type Region = readonly [start: number, end: number];

const NANOSECONDS_A_SPLIT_NODE = 15;

/** A graph in the kernels' memory, with coordinates for one that has none: each node's steps from FIELDS landmarks. */
export class Mesh implements Disposable {
  /** All that are not left out, one component after another. */
  readonly nodes: Int32Array;
  readonly components: Region[] = [];
  /** Whether the largest component is crossed in fewer steps than a mesh of three dimensions would need. */
  readonly isSmallWorld: boolean;
  private readonly memory: Lease;
  /** `Mesh` in ../kernels/dissection.ts */
  private readonly fields: Int32Array;
  private readonly distance: Int32Array;
  private readonly nearest: Int32Array;

  constructor(
    private readonly engine: Engine,
    pattern: Pattern,
    leftOut: readonly number[],
  ) {
    const size = pattern.offsets.length - 1;
    const lengths = [7, size, size, size + 1, pattern.indices.length, size - leftOut.length, FIELDS * size, size, size];
    this.memory = engine.zeros(Math.ceil(sum(lengths) / 2));
    let used = 0;
    const words = engine.arena.integers(this.memory, sum(lengths));
    const [fields, distance, nearest, ...shared] = lengths.map((length) => words.subarray(used, (used += length)));
    const [offsets, indices, nodes, , , isCut] = shared;
    [this.fields, this.distance, this.nearest, this.nodes] = [fields, distance, nearest, nodes];
    fields.set(shared.map(({ byteOffset }) => byteOffset));
    offsets.set(pattern.offsets);
    indices.set(pattern.indices);
    distance.fill(UNSEEN);
    for (const node of leftOut) [distance[node], isCut[node]] = [0, 1];
    let largest = { count: 0, depth: 0 };
    for (let node = 0, start = 0; start < nodes.length;) {
      node = distance.indexOf(UNSEEN, node);
      const count = engine.kernels.searchFrom(
        fields.byteOffset,
        node,
        distance.byteOffset,
        nodes.byteOffset + 4 * start,
      );
      this.components.push([start, (start += count)]);
      if (count > largest.count) largest = { count, depth: distance[nodes[start - 1]] };
    }
    this.isSmallWorld = largest.depth < Math.cbrt(largest.count) / 2;
  }

  /** Each landmark is the node farthest from those before it. */
  placeLandmarks([start, end]: Region): void {
    const { engine, nodes, distance, nearest, memory } = this;
    let first = end - 1;
    while (first > start && distance[nodes[first - 1]] === distance[nodes[first]]) first--;
    for (let field = 0, next = nodes[first]; field < FIELDS; field++) {
      next = engine.kernels.addLandmark(
        memory.address,
        next,
        field,
        start,
        end,
        distance.byteOffset,
        nearest.byteOffset,
      );
    }
  }

  /** Each region's near and far part. What follows those within the region is its separator. */
  split(regions: readonly Region[], monitor: Monitor): [near: Region, far: Region][] {
    const parts = this.run(regions, false, monitor);
    return regions.map((_, at) => [
      [parts[4 * at], parts[4 * at + 1]],
      [parts[4 * at + 2], parts[4 * at + 3]],
    ]);
  }

  dissect(regions: readonly Region[], monitor: Monitor): void {
    this.run(regions, true, monitor);
  }

  [Symbol.dispose](): void {
    this.memory[Symbol.dispose]();
  }

  private run(regions: readonly Region[], toLeaves: boolean, monitor: Monitor): Int32Array {
    const { engine, fields, nodes } = this;
    using lease = engine.arena.lease(16 * regions.length);
    const parts = engine.arena.integers(lease, 4 * regions.length);
    regions.forEach((region, at) => parts.set(region, 4 * at));
    const job = {
      kind: DISSECT,
      stage: toLeaves ? 'Dissecting the graph' : undefined,
      taskCount: regions.length,
      operands: [fields.byteOffset, lease.address, Number(toLeaves), 0, 0] as const,
      scratchBytes: 4 * FIELDS * fields.at(-1)!,
      nanoseconds: NANOSECONDS_A_SPLIT_NODE * nodes.length * (toLeaves ? Math.log2(nodes.length) : 1),
    };
    engine.run(job, monitor);
    return parts.slice();
  }
}
