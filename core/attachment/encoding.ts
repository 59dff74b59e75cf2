import { SondeError } from '../errors';
import type { Points } from '../graph/kd-tree';
import type { Attribute } from '../graph/network';
import { mean, variance } from '../linalg/statistics';
import { attributesOf, pickAttribute } from './attribute-columns';
import type { Newcomer } from './data';

const MOST_CATEGORIES = 64;
const MOST_NUMBERS = 100_000_000;

interface ColumnEncoder {
  readonly width: number;
  readonly categories?: ReadonlyMap<string, number>;
  write(cell: number | string, into: Float64Array, at: number): boolean;
}

function tagsOf(text: string): string[] {
  return text
    .split('|')
    .map((tag) => tag.trim())
    .filter(Boolean);
}

export function columnEncoder({ kind, values }: Attribute): ColumnEncoder {
  if (kind === 'number') {
    const present = values.filter(Number.isFinite);
    const isFlag = present.every((value) => value === 0 || value === 1);
    const [level, spread] = isFlag ? [0, 1] : [mean(present), Math.sqrt(variance(present)) || Infinity];
    return {
      width: 1,
      write: (cell, into, at) => Number.isFinite(cell) && ((into[at] = ((cell as number) - level) / spread), true),
    };
  }
  const counts = new Map<string, number>();
  for (const text of values) for (const tag of tagsOf(text)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const common = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_CATEGORIES);
  const categories = new Map(common.map(([tag], column) => [tag, column]));
  return {
    width: categories.size,
    categories,
    write(cell, into, at) {
      const tags = tagsOf(cell as string).filter((tag) => categories.has(tag));
      for (const tag of tags) into[at + categories.get(tag)!] = 1;
      return tags.length > 0;
    },
  };
}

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
  private readonly columns: readonly ColumnEncoder[];

  constructor(
    readonly attributes: readonly Attribute[],
    fittedTo: Int32Array,
  ) {
    this.columns = attributes.map((attribute) => columnEncoder(pickAttribute(attribute, fittedTo)));
    this.columns.forEach(({ width }, k) => this.starts.push(this.starts[k] + width));
    this.dimensions = this.starts.at(-1)!;
  }

  rowAt(node: number): Row {
    return this.attributes.map(({ values }) => values[node]);
  }

  rowOf(newcomer: Newcomer): Row {
    return attributesOf([newcomer], this.attributes).map(({ values }) => values[0]);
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
      categories ? tagsOf(row[k] as string).filter((tag) => !categories.has(tag)) : [],
    );
  }
}

export function pointAt({ dimensions, values }: Points, node: number): Float64Array {
  return values.subarray(node * dimensions, (node + 1) * dimensions);
}
