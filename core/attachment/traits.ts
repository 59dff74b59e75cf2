import { SondeError } from '../errors';
import type { Attribute } from '../graph/network';
import { pick } from './arrays';
import { attributesOf } from './attribute-columns';
import { mean, variance } from '../linalg/statistics';
import type { Newcomer } from './data';

/** Rarer categories of a column are left out: they say little, and a column of names would give n × n numbers. */
const MOST_CATEGORIES = 64;
const MOST_NUMBERS = 100_000_000;

/** Attributes as numbers, `width` to a node. */
export interface Traits {
  readonly width: number;
  readonly values: Float64Array;
}

export type Encoder =
  | { readonly name: string; readonly kind: 'number'; readonly mean: number; readonly deviation: number }
  | { readonly name: string; readonly kind: 'text'; readonly categories: ReadonlyMap<string, number> };

/** "Comedy|Drama" is two tags; a plain category is one. */
function tagsOf(text: string): string[] {
  return text
    .split('|')
    .map((tag) => tag.trim())
    .filter(Boolean);
}

/** Numbers become z-scores over `nodes`, and categories and tags 0/1 columns. A column of 0s and 1s is such a tag. */
export function fitEncoders(attributes: readonly Attribute[], nodes: Int32Array): Encoder[] {
  return attributes.map(({ name, kind, values }) => {
    if (kind === 'text') return { name, kind, categories: commonTags(values, nodes) };
    const present = pick(values, nodes).filter(Number.isFinite);
    if (present.every((value) => value === 0 || value === 1)) return { name, kind, mean: 0, deviation: 1 };
    return { name, kind, mean: mean(present), deviation: Math.sqrt(variance(present)) || Infinity };
  });
}

function commonTags(texts: readonly string[], nodes: Int32Array): Map<string, number> {
  const counts = new Map<string, number>();
  for (const node of nodes) for (const tag of tagsOf(texts[node])) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const common = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_CATEGORIES);
  return new Map(common.map(([tag], column) => [tag, column]));
}

function widthOf(encoder: Encoder): number {
  return encoder.kind === 'number' ? 1 : encoder.categories.size;
}

/** `attributes` match the encoders one for one. What is missing is 0. */
export function encode(encoders: readonly Encoder[], attributes: readonly Attribute[], count: number): Traits {
  const width = encoders.reduce((total, encoder) => total + widthOf(encoder), 0);
  if (width * count > MOST_NUMBERS) {
    const size = `${width} numbers for each of ${count} nodes, and Sonde holds ${MOST_NUMBERS / 1e6} million in all`;
    throw new SondeError('too-large', `The attributes make ${size}. Choose fewer attributes.`);
  }
  const values = new Float64Array(width * count);
  let start = 0;
  encoders.forEach((encoder, k) => {
    for (let node = 0, at = start; node < count; node++, at += width) {
      const cell = attributes[k].values[node];
      if (encoder.kind === 'number') {
        if (Number.isFinite(cell)) values[at] = ((cell as number) - encoder.mean) / encoder.deviation;
        continue;
      }
      for (const tag of tagsOf(cell as string)) {
        const column = encoder.categories.get(tag);
        if (column !== undefined) values[at + column] = 1;
      }
    }
    start += widthOf(encoder);
  });
  return { width, values };
}

export function traitsAt({ width, values }: Traits, node: number): Float64Array {
  return values.subarray(node * width, (node + 1) * width);
}

export interface Description {
  /** Undefined when nothing that the model knows how to use is given. */
  readonly traits?: Float64Array;
  /** Categories that training never met. */
  readonly unseen: readonly string[];
}

export function describe(encoders: readonly Encoder[], newcomer: Newcomer): Description {
  const attributes = attributesOf([newcomer], encoders);
  const unseen: string[] = [];
  let informative = false;
  encoders.forEach((encoder, k) => {
    const [cell] = attributes[k].values;
    if (encoder.kind === 'number') informative ||= Number.isFinite(cell);
    else {
      for (const tag of tagsOf(cell as string)) {
        if (encoder.categories.has(tag)) informative = true;
        else unseen.push(tag);
      }
    }
  });
  return { traits: informative ? encode(encoders, attributes, 1).values : undefined, unseen };
}
