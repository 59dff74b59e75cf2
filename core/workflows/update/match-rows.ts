import { attributeText, type Attribute } from '../../graph/network';
import type { NodeRows } from '../../graph/node-rows';

/** One thing that is said of each row, in the earlier and in the later table. Empty where it is not known. */
interface Column {
  readonly sides: readonly [readonly string[], readonly string[]];
  readonly isText: boolean;
}

/** Columns identify rows if this share of the rows differ in them. A match by less could be chance. */
const IDENTIFYING = 0.95;
/** A column describes its rows, and is not measured anew, if this share of its cells are in both tables. */
const LASTING = 0.8;
/** A place whose coordinates were corrected has moved by less than this share of the map's diagonal. */
const CORRECTION = 0.01;

/**
 * Deterministic record linkage between two versions of a table without ids. Keys are tried from the strongest down,
 * and one links two rows only if no other row on either side has it. The order of the rows never counts, except among
 * rows that are alike in everything.
 * @returns for each earlier row its later one, or −1
 */
export function matchRows(earlier: NodeRows, later: NodeRows): Int32Array {
  const matches = new Int32Array(earlier.ids.length).fill(-1);
  const taken = new Uint8Array(later.ids.length);
  let open = Math.min(matches.length, taken.length);
  const link = (key: readonly Column[], { identifies = false, twins = false, test = anyPair }): void => {
    if (key.length === 0 || open === 0) return;
    const [before, after] = [groupsBy(key, 0), groupsBy(key, 1)];
    if (!identifies && !(isIdentifying(before) && isIdentifying(after))) return;
    for (const [value, rows] of before) {
      const others = after.get(value);
      if (others?.length !== rows.length || (rows.length > 1 && !twins)) continue;
      rows.forEach((row, at) => {
        if (matches[row] >= 0 || taken[others[at]] || !test(row, others[at])) return;
        taken[(matches[row] = others[at])] = 1;
        open--;
      });
    }
  };

  const shared = sharedColumns(earlier, later);
  const texts = shared.filter(({ isText }) => isText);
  const place = placeColumn(earlier, later);
  const whole = shared.length === describing(earlier).length;
  link([...place, ...shared], { identifies: whole, twins: whole });
  const test = place.length > 0 ? nearness(earlier, later) : anyPair;
  if (place.length > 0) {
    link([...place, ...texts], { identifies: true, test });
    link(place, { identifies: true });
  }
  if (open > 0) link(shared.filter(isLasting), { test });
  link(texts, { identifies: place.length > 0, test });
  for (const text of texts) link([text], { test });
  return matches;
}

const anyPair: (earlier: number, later: number) => boolean = () => true;

/** The rows of one side by their key. Those of which nothing is known have none. */
function groupsBy(key: readonly Column[], side: 0 | 1): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  key[0].sides[side].forEach((_, row) => {
    const value = key.map(({ sides }) => sides[side][row]).join('\0');
    if (value.length < key.length) return;
    if (!groups.get(value)?.push(row)) groups.set(value, [row]);
  });
  return groups;
}

function isIdentifying(groups: Map<string, number[]>): boolean {
  let rows = 0;
  for (const group of groups.values()) rows += group.length;
  return groups.size >= IDENTIFYING * rows;
}

function isLasting({ sides }: Column): boolean {
  const [fewer, more] = sides.toSorted((one, other) => one.length - other.length);
  const known = new Set(more);
  return fewer.filter((cell) => known.has(cell)).length >= LASTING * fewer.length;
}

function sharedColumns(earlier: NodeRows, later: NodeRows): Column[] {
  const plain = (name: string): string => name.trim().toLowerCase();
  const others = new Map(describing(later).map((attribute) => [plain(attribute.name), attribute]));
  return describing(earlier).flatMap((own): Column[] => {
    const other = others.get(plain(own.name));
    return other ? [{ sides: [cellsOf(own), cellsOf(other)], isText: own.kind === 'text' }] : [];
  });
}

/** A column that counts the rows is a row number, whatever its name. */
function describing({ attributes }: NodeRows): Attribute[] {
  const counts = ({ values }: Attribute): boolean =>
    values.length > 2 && values.every((value, row) => Number.isNaN(value) || value === Number(values[0]) + row);
  return attributes.filter((attribute) => !counts(attribute));
}

function cellsOf(attribute: Attribute): string[] {
  if (attribute.kind === 'number') return Array.from(attribute.values, rounded);
  return attribute.values.map((_, row) => attributeText(attribute, row).normalize().replace(/\s+/g, ' ').trim());
}

/** A spreadsheet saves fewer digits than it reads. */
function rounded(value: number): string {
  return Number.isNaN(value) ? '' : String(Number(value.toPrecision(10)));
}

function placeColumn({ coordinates: before }: NodeRows, { coordinates: after }: NodeRows): Column[] {
  if (!before || !after) return [];
  const [own, other] = [before, after].map(({ x, y }) =>
    Array.from(x, (_, row) => (Number.isNaN(x[row]) ? '' : `${rounded(x[row])} ${rounded(y[row])}`)),
  );
  return [{ sides: [own, other], isText: false }];
}

/** Two wells of one name that lie far apart are two wells. A row without a position is near any. */
function nearness(earlier: NodeRows, later: NodeRows): typeof anyPair {
  const [before, after] = [earlier.coordinates!, later.coordinates!];
  const extent = (values: Float64Array): number => {
    const known = values.filter(Number.isFinite).sort();
    return known[known.length - 1] - known[0];
  };
  const limit = CORRECTION * Math.hypot(extent(before.x), extent(before.y));
  return (row, other) => !(Math.hypot(before.x[row] - after.x[other], before.y[row] - after.y[other]) > limit);
}
