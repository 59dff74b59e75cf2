import type { Monitor } from '../../monitor';
import type { Engine } from '../engine';
import { LEAF } from '../kernels/constants';
import type { Pattern } from '../sparse';
import { clip } from '../statistics';
import { findHubs } from './hubs';
import { Mesh, type Region } from './mesh';

/** A region within this share of the nodes, and this number, is left to one thread. */
const TASK = { share: 1 / 16, most: 65_536 };
/** A factor takes 5 to 9 times the cube of its largest separator in operations, and hardly ever less than this. */
const FLOPS_PER_CUBE = 3;

/**
 * Nested dissection (George 1973): a separator goes last, after the two parts that it leaves, and so on within them.
 * The nodes at one distance from a landmark separate the nearer from the farther ones in any region, so one set of
 * distances serves every cut. On a lattice those are diagonal cuts, which leave less fill than straight ones.
 * Returns nothing for a graph that is no mesh, or whose factor is seen to need more than `flopLimit` operations.
 */
export function dissectionOrder(
  engine: Engine,
  pattern: Pattern,
  flopLimit: number,
  monitor: Monitor,
): Int32Array | undefined {
  const hubs = findHubs(pattern);
  using mesh = new Mesh(engine, pattern, hubs);
  if (mesh.isSmallWorld) return undefined;
  const sizeOf = ([start, end]: Region): number => end - start;
  let regions = mesh.components.filter((component) => sizeOf(component) > LEAF);
  for (const component of regions) mesh.placeLandmarks(component);
  const isLarge = (region: Region): boolean => sizeOf(region) > clip(mesh.nodes.length * TASK.share, LEAF, TASK.most);
  for (let large = regions.filter(isLarge); large.length > 0; large = regions.filter(isLarge)) {
    const parts = mesh.split(large, monitor);
    const separators = parts.map(([[start], [, end]], at) => (end > start ? large[at][1] - end : 0));
    if (separators.some((size) => FLOPS_PER_CUBE * size ** 3 > flopLimit)) return undefined;
    regions = [...regions.filter((region) => !isLarge(region)), ...parts.flat()];
  }
  mesh.dissect(regions, monitor);
  const order = new Int32Array(mesh.nodes.length + hubs.length);
  order.set(mesh.nodes);
  order.set(hubs, mesh.nodes.length);
  return order;
}
