import { transpose, type SparseRows } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { entriesByColumn, scaleRows, TIE_SCALE } from '../rows';
import { pooledFloats, pooledIntegers } from '../pool';

const NEIGHBOURS = 10;
const LEAST_COSINE = 1e-9;
/** About how many numbers are zeroed in bulk in the time that one user's row takes. */
const FILL_SPEED = 2000;

/** For each rating, the items of the same user that are most like the rated one, in `NEIGHBOURS` slots. */
export interface ItemLinks {
  /** Positions in the user's row of nodes, likest first. */
  readonly nodes: Int32Array;
  /** 0 in a slot that is not used. */
  readonly cosines: Float64Array;
}

/**
 * Links every entry of `seen` to its user's most similar entries of `nodes`, a part of `seen`. Both hold deviations
 * d from users' usual ratings, and similarity is the cosine between columns of d without the user's own row.
 *
 * One row of dᵀd is held at a time, so memory is O(ratings) and time O(Σ over users of their ratings²).
 */
export function linkItems(seen: SparseRows, nodes: SparseRows, items: number, monitor: Monitor): ItemLinks {
  const byItem = entriesByColumn(seen, items);
  const squares = new Float64Array(items);
  seen.values.forEach((d, entry) => (squares[seen.indices[entry]] += d * d));
  const inverseNorm = (item: number, own: number): number => 1 / Math.sqrt(Math.max(squares[item] - own * own, 1e-12));
  const inverseNorms = nodes.values.map((d, entry) => inverseNorm(nodes.indices[entry], d));
  const slots = NEIGHBOURS * seen.values.length;
  const links = { nodes: new Int32Array(slots), cosines: new Float64Array(slots) };
  const products = new Float64Array(items);
  const search = { nodes, inverseNorms, products, links };

  for (let item = 0; item < items; item++) {
    const [first, last] = [byItem.offsets[item], byItem.offsets[item + 1]];
    for (let k = first; k < last; k++) addRow(products, nodes, byItem.indices[k], seen.values[byItem.values[k]]);
    products[item] = -Infinity;
    for (let k = first; k < last; k++) {
      const entry = byItem.values[k] | 0;
      linkEntry(search, byItem.indices[k], entry, seen.values[entry], inverseNorm(item, seen.values[entry]));
    }
    products[item] = 0;
    if (items < FILL_SPEED * (last - first)) products.fill(0);
    else for (let k = first; k < last; k++) clearRow(products, nodes, byItem.indices[k]);
    monitor.progress('Linking similar items', last / seen.values.length);
    monitor.checkpoint();
  }
  return links;
}

interface Search {
  readonly nodes: SparseRows;
  /** For each entry of `nodes`, of its item's column without that entry. */
  readonly inverseNorms: Float64Array;
  /** The row of dᵀd, with −∞ for the item itself. */
  readonly products: Float64Array;
  readonly links: ItemLinks;
}

/** The slots of the entry in hand, which stay in the cache. */
const likest: ItemLinks = { nodes: new Int32Array(NEIGHBOURS), cosines: new Float64Array(NEIGHBOURS) };

function linkEntry(search: Search, user: number, entry: number, own: number, ownInverseNorm: number): void {
  const { inverseNorms, products, links } = search;
  const { offsets, indices, values } = search.nodes;
  const start = offsets[user];
  let bar = LEAST_COSINE;
  for (let at = start, end = offsets[user + 1]; at < end; at++) {
    const cosine = (products[indices[at]] - own * values[at]) * inverseNorms[at] * ownInverseNorm;
    if (cosine > bar) bar = offer(likest, 0, at - start, cosine);
  }
  for (let slot = 0; slot < NEIGHBOURS; slot++) {
    links.nodes[entry * NEIGHBOURS + slot] = likest.nodes[slot];
    links.cosines[entry * NEIGHBOURS + slot] = likest.cosines[slot];
    likest.nodes[slot] = likest.cosines[slot] = 0;
  }
}

function addRow(products: Float64Array, { offsets, indices, values }: SparseRows, row: number, factor: number): void {
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) products[indices[at]] += factor * values[at];
}

function clearRow(products: Float64Array, { offsets, indices }: SparseRows, row: number): void {
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) products[indices[at]] = 0;
}

/** Inserts a link among the slots from `first`, behind any that it ties with. Returns what the next must exceed. */
function offer({ nodes, cosines }: ItemLinks, first: number, node: number, cosine: number): number {
  const last = first + NEIGHBOURS - 1;
  // The least cosine that rounds to the same 12 decimals.
  const tie = (Math.floor(cosine * TIE_SCALE + 0.5) - 0.5) * (1 / TIE_SCALE);
  if (cosines[last] < tie) {
    let slot = last;
    for (; slot > first && cosines[slot - 1] < tie; slot--) {
      cosines[slot] = cosines[slot - 1];
      nodes[slot] = nodes[slot - 1];
    }
    cosines[slot] = cosine;
    nodes[slot] = node;
  }
  return cosines[last] > LEAST_COSINE ? cosines[last] : LEAST_COSINE;
}

/** The links of some entries of `seen`, as rows that sum to 1. A row is in order of similarity. */
export function linkRows(links: ItemLinks, entries: ArrayLike<number>): SparseRows {
  const offsets = pooledIntegers(entries.length + 1);
  const indices = pooledIntegers(entries.length * NEIGHBOURS);
  const values = pooledFloats(indices.length);
  let kept = 0;
  for (let row = 0; row < entries.length; row++) {
    const first = entries[row] * NEIGHBOURS;
    for (let slot = first; slot < first + NEIGHBOURS && links.cosines[slot] > 0; slot++) {
      indices[kept] = links.nodes[slot];
      values[kept++] = links.cosines[slot];
    }
    offsets[row + 1] = kept;
  }
  const rows = { offsets, indices: indices.subarray(0, kept), values: values.subarray(0, kept) };
  return scaleRows(rows, rows.values);
}

/** The same links without a user: for each item, to the most similar items of all. The nodes are item numbers. */
export function linkAllItems(deviations: SparseRows, items: number, monitor: Monitor): ItemLinks {
  const byItem = transpose(deviations, items);
  const squares = new Float64Array(items);
  deviations.values.forEach((d, entry) => (squares[deviations.indices[entry]] += d * d));
  const links = { nodes: new Int32Array(NEIGHBOURS * items), cosines: new Float64Array(NEIGHBOURS * items) };
  const products = new Float64Array(items);
  const { offsets, indices } = deviations;
  for (let item = 0; item < items; item++) {
    monitor.checkpoint();
    const [first, last] = [byItem.offsets[item], byItem.offsets[item + 1]];
    for (let k = first; k < last; k++) addRow(products, deviations, byItem.indices[k], byItem.values[k]);
    let bar = LEAST_COSINE;
    for (const user of byItem.indices.subarray(first, last)) {
      for (let at = offsets[user]; at < offsets[user + 1]; at++) {
        const other = indices[at];
        if (products[other] === 0) continue;
        const cosine = products[other] / Math.sqrt(squares[item] * squares[other]);
        if (cosine > bar && other !== item) bar = offer(links, item * NEIGHBOURS, other, cosine);
        products[other] = 0;
      }
    }
  }
  return links;
}
