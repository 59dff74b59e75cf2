import type { SparseRows } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { mean } from '../linalg/statistics';
import type { AttachmentSettings } from './settings';
import type { Unconditioned } from './unconditioned';

/**
 * The predictions of the two classic rules, through the model's own filter: every node is as likely as another, or
 * is likely in proportion to the number of nodes that it reaches.
 */
export function classicRules(
  { centre, problem, seen }: Unconditioned,
  adjacency: SparseRows,
  { linkWeights }: Pick<AttachmentSettings, 'linkWeights'>,
): { uniform: number; preferential: number } {
  const totalWeight = linkWeights === 'scaled' ? 1 : sum(seen.meanLinks);
  let byDegree = 0;
  for (const node of adjacency.indices) byDegree += problem.z[node] / adjacency.indices.length;
  return { uniform: centre + totalWeight * mean(problem.z), preferential: centre + totalWeight * byDegree };
}
