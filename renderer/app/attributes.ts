import { attributeText, type Attribute } from '../../core/contract';
import type { Colouring } from '../../core/charts/graph/scene';
import { forEachIndex, type Sliced } from './slices';

/** Whole numbers with no more different values than this are taken for classes. */
const MOST_NUMBERED_CLASSES = 12;
/** So are those of a column with such a name. */
const CLASS_NAME = /class|label|categor|communit|cluster|group|type|topic|department/i;
/** A column with more different values than this is a name, not a class. */
const MOST_CLASSES = 1000;

export interface Categories {
  names: string[];
  /** Each node's index into `names`, or −1. */
  values: Int32Array;
}

/** A column's different values in alphabetical order, or nothing when there are more than `limit`. */
export function* categoriesOf(attribute: Attribute, limit: number): Sliced<Categories | undefined> {
  const firstSeen = new Map<string, number>();
  const values = new Int32Array(attribute.values.length);
  for (const pause of forEachIndex(values.length, (node) => {
    const text = attributeText(attribute, node);
    if (text && !firstSeen.has(text)) firstSeen.set(text, firstSeen.size);
    values[node] = firstSeen.get(text) ?? -1;
  })) {
    if (firstSeen.size > limit) return undefined;
    yield pause;
  }
  const order =
    attribute.kind === 'number'
      ? (a: string, b: string) => Number(a) - Number(b)
      : new Intl.Collator('en', { numeric: true }).compare;
  const names = [...firstSeen.keys()].sort(order);
  const place = new Int32Array(names.length);
  names.forEach((name, at) => (place[firstSeen.get(name)!] = at));
  return { names, values: values.map((value) => (value < 0 ? -1 : place[value])) };
}

/** The ways to colour by a column, the likelier first. None for a text column whose values are nearly all different. */
export function* colouringsOf(attribute: Attribute): Sliced<Colouring[]> {
  const title = attribute.name;
  const categories = yield* categoriesOf(attribute, MOST_CLASSES);
  const asClasses: Colouring[] = categories ? [{ kind: 'categories', title, ...categories }] : [];
  if (attribute.kind === 'text') return asClasses;
  const scale: Colouring = { kind: 'scale', title, values: attribute.values };
  if (!categories?.names.every((name) => Number.isInteger(Number(name)))) return [scale];
  const areClasses = categories.names.length <= MOST_NUMBERED_CLASSES || CLASS_NAME.test(title);
  return areClasses ? [...asClasses, scale] : [scale, ...asClasses];
}
