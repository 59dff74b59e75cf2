import { LRUCache } from 'lru-cache';
import { correlations } from '../../features/nystrom';
import { joinColumns, rowsOf, takeRows, transposed, type Dense } from '../../linalg/dense';
import type { Engine } from '../../linalg/engine';
import { measurementRow } from '../../model/measurements';
import type { ContrastField } from '../../model/views/field';
import { eachColumn } from '../../model/views/view';
import type { Monitor } from '../../monitor';

/** How much a check of each of these nodes tells about each target. The rows are not to be changed. */
export type Reach = (nodes: readonly number[]) => Float32Array[];

/** reach(i, v) = √(max(K_iv, 0) / √K_vv) under a contrast field K, for one solve a node. */
export function fieldReach(field: ContrastField, targets: Int32Array, monitor: Monitor): Reach {
  return (nodes) => {
    const reaches = nodes.map(() => new Float32Array(targets.length));
    const rows = nodes.map((node) => measurementRow(undefined, node));
    eachColumn(field.applyRoughly, field.model.size, rows, monitor, (column, done) => {
      monitor.progress('Measuring the reach of each candidate', done / nodes.length);
      const [own, reach] = [column[nodes[done]], reaches[done]];
      // An isolated node has no contrast.
      const perContrast = own > 0 ? 1 / Math.sqrt(own) : 0;
      for (let at = 0; at < reach.length; at++) reach[at] = Math.sqrt(Math.max(0, column[targets[at]]) * perContrast);
    });
    return reaches;
  };
}

/** A pick speaks for a narrower neighbourhood than the one over which the model spreads its label. */
const SHARPNESS = 2;

/**
 * The product of Gaussian kernels on several sets of points, each to its power. A pick must then be typical in each: a
 * paper that is like others both in its own words and in its neighbours' is seldom of another class.
 */
export function pointReach(
  engine: Engine,
  points: readonly Dense[],
  powers: readonly number[],
  targets: Int32Array,
): Reach {
  const pointsAt = (nodes: ArrayLike<number>): Dense =>
    joinColumns(
      points.map((all) => takeRows(all, nodes)),
      powers.map(Math.sqrt),
    );
  let atTargets: Dense | undefined;
  return (nodes) =>
    rowsOf(
      transposed(
        correlations(engine, (atTargets ??= pointsAt(targets)), pointsAt(nodes), (square) =>
          Math.exp(-SHARPNESS * square),
        ),
      ),
    ).map((row) => new Float32Array(row));
}

const KEPT_BYTES = 96 * 2 ** 20;

/** Keeps the latest rows of a reach for as long as what it depends on stays the same. */
export class WarmReach {
  private inputs?: string;
  private readonly rows = new LRUCache<number, Float32Array>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (row) => row.byteLength + 1,
  });

  of(inputs: string, reach: Reach): Reach {
    if (inputs !== this.inputs) this.rows.clear();
    this.inputs = inputs;
    return (nodes) => {
      const known = nodes.map((node) => this.rows.get(node));
      const missing = nodes.filter((_, at) => !known[at]);
      const fresh = missing.length > 0 ? reach(missing) : [];
      missing.forEach((node, at) => this.rows.set(node, fresh[at]));
      let next = 0;
      return known.map((row) => row ?? fresh[next++]);
    };
  }
}
