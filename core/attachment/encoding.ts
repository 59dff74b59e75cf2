import { SondeError } from '../errors';
import { columnEncoder, tagsOf, type ColumnEncoder } from '../features/columns';
import type { Points } from '../graph/kd-tree';
import type { Attribute } from '../graph/network';
import { attributesOf, pickAttribute, refuseHuge } from './attribute-columns';
import type { Newcomer } from './data';

/** Arrivals are many, so they can tell of more categories than a few answers can. */
const MOST_CATEGORIES = 64;
const MOST_NUMBERS = 100_000_000;

/** One node's attributes, with NaN or an empty text for a gap. */
export type Row = readonly (number | string)[];

export interface Encoded {
  readonly point: Float64Array;
  /** The attributes that are empty, or hold only categories that training never met. */
  readonly gaps: readonly number[];
}

/** Puts nodes, and newcomers that were not among them, in the space where the kernel measures distances. */
export class AttributeEncoder {
  readonly dimensions: number;
  /** Where each attribute's coordinates start, and where the last one's end. */
  readonly starts = [0];
  readonly columns: readonly ColumnEncoder[];

  constructor(
    readonly attributes: readonly Attribute[],
    fittedTo: Int32Array,
  ) {
    this.columns = attributes.map((attribute) =>
      columnEncoder(pickAttribute(attribute, fittedTo), 'own', MOST_CATEGORIES),
    );
    this.columns.forEach(({ width }, k) => this.starts.push(this.starts[k] + width));
    this.dimensions = this.starts.at(-1)!;
  }

  rowAt(node: number): Row {
    return this.attributes.map(({ values }) => values[node]);
  }

  rowOf(newcomer: Newcomer): Row {
    return attributesOf([newcomer], this.attributes).map(({ name, kind, values }) => {
      if (kind === 'number') refuseHuge(name, values, () => newcomer.id);
      return values[0];
    });
  }

  encode(row: Row): Encoded {
    const point = new Float64Array(this.dimensions);
    const gaps = [...row.keys()].filter((k) => !this.columns[k].write(row[k], point, this.starts[k]));
    return { point, gaps };
  }

  /** The first `count` rows of columns like the encoder's own. */
  encodeAll(count: number, attributes = this.attributes): Points {
    const { dimensions } = this;
    if (dimensions * count > MOST_NUMBERS) {
      const size = `${dimensions} numbers for each of ${count} nodes, and Sonde holds ${MOST_NUMBERS / 1e6} million in all`;
      throw new SondeError('too-large', `The attributes make ${size}. Choose fewer attributes.`);
    }
    const values = new Float64Array(dimensions * count);
    this.columns.forEach((column, k) => {
      for (let node = 0; node < count; node++)
        column.write(attributes[k].values[node], values, node * dimensions + this.starts[k]);
    });
    return { dimensions, values };
  }

  /** The row's categories that training never met. */
  unseenIn(row: Row): string[] {
    return this.columns.flatMap(({ categories }, k) =>
      categories ? tagsOf(row[k] as string).filter((tag) => tag && !categories.has(tag)) : [],
    );
  }
}

export function pointAt({ dimensions, values }: Points, node: number): Float64Array {
  return values.subarray(node * dimensions, (node + 1) * dimensions);
}
