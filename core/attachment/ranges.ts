import type { Attribute } from '../graph/network';
import { variance } from '../linalg/statistics';
import type { Row } from './encoding';

/** A number that is further out than any known node's. */
export interface Excess {
  readonly attribute: number;
  readonly given: number;
  /** The nearest that a known node has. */
  readonly nearest: number;
  /** How far apart the two are, in standard deviations. */
  readonly deviations: number;
}

/** The stretches of one attribute's values in which no two neighbours are more than a standard deviation apart. */
class Stretches {
  readonly deviation: number;
  /** The least and greatest value in each bin of that width. */
  private readonly bins = new Map<number, { least: number; most: number }>();

  constructor(values: Float64Array) {
    const present = values.filter(Number.isFinite);
    this.deviation = Math.sqrt(variance(present)) || 1;
    for (const value of present) this.add(value);
  }

  add(value: number): void {
    const key = Math.floor(value / this.deviation);
    const bin = this.bins.get(key);
    if (!bin) this.bins.set(key, { least: value, most: value });
    else if (value < bin.least) bin.least = value;
    else if (value > bin.most) bin.most = value;
  }

  nearest(value: number): number {
    let [below, above] = [-Infinity, Infinity];
    for (const { least, most } of this.bins.values()) {
      if (most < value) below = Math.max(below, most);
      else if (least > value) above = Math.min(above, least);
      else return value;
    }
    if (above - below <= this.deviation || this.bins.size === 0) return value;
    return value - below < above - value ? below : above;
  }
}

/**
 * Where the known nodes' numeric attributes lie. Beyond them the kernel finds no node and falls back on the mean, so a
 * newcomer is predicted at the nearest values that are known.
 */
export class AttributeRanges {
  private readonly columns: readonly (Stretches | undefined)[];

  constructor(attributes: readonly Attribute[], size: number) {
    this.columns = attributes.map(({ kind, values }) =>
      kind === 'number' ? new Stretches(values.subarray(0, size)) : undefined,
    );
  }

  deviationOf(attribute: number): number {
    return this.columns[attribute]!.deviation;
  }

  add(row: Row): void {
    this.columns.forEach((column, k) => Number.isFinite(row[k]) && column?.add(row[k] as number));
  }

  clamp(given: Row): { row: Row; excesses: Excess[] } {
    const excesses: Excess[] = [];
    const row = given.map((cell, attribute) => {
      const nearest = Number.isFinite(cell) ? this.columns[attribute]?.nearest(cell as number) : undefined;
      if (nearest === undefined || nearest === cell) return cell;
      const deviations = Math.abs((cell as number) - nearest) / this.deviationOf(attribute);
      excesses.push({ attribute, given: cell as number, nearest, deviations });
      return nearest;
    });
    return { row, excesses };
  }
}
