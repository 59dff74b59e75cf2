import { attributeText, type Attribute, type Coordinates, type Network } from '../graph/network';
import type { Draft, RawAttribute } from './draft';
import { forNodeTable } from './node-table';
import { CODE, meansMissing, NumberCollector, waysToRead } from './numbers';
import type { ImportOptions } from './options';
import { Notices, Refusal } from './problems';
import { quote, quoteSome } from './report';
import { blankSentinels } from './sentinels';
import { findColumn } from './table/columns';
import { findAxes, findRole } from './table/names';

type NodeDetails = Pick<Network, 'attributes' | 'nameAttribute' | 'coordinates'>;

/** The attributes, names and positions of the draft's nodes, in the given order. */
export function nodeDetails(
  draft: Draft,
  order: Int32Array,
  { nameColumn, attributeColumns, keepSentinels }: ImportOptions,
): NodeDetails {
  const header = [...draft.nodeData.keys()];
  const chosen = nameColumn ? findColumn({ file: draft.file, header }, nameColumn) : undefined;
  if (nameColumn && chosen === undefined) {
    throw new Refusal(
      draft.file,
      `The nodes have no attribute ${quote(nameColumn)}. They have ${quoteSome(header, 12) || 'none'}.`,
    );
  }
  const attributes = [...draft.nodeData].map(([name, raw], at): Attribute => {
    if (raw.values) {
      const values = new Float64Array(order.length);
      for (let node = 0; node < order.length; node++) values[node] = raw.values[order[node]] ?? NaN;
      const attribute: Attribute = { name, kind: 'number', values };
      if (at !== chosen) return attribute;
      return { name, kind: 'text', values: Array.from(order, (_, node) => attributeText(attribute, node)) };
    }
    const texts = new Array<string>(order.length);
    for (let node = 0; node < order.length; node++) texts[node] = raw.texts[order[node]] ?? '';
    const numbers = at === chosen ? undefined : asNumbers(name, texts, raw, new Notices(raw.file, draft.notices.list));
    return numbers ? { name, kind: 'number', values: numbers } : { name, kind: 'text', values: texts };
  });
  const numeric = attributes.filter((attribute) => attribute.kind === 'number');
  const fileOf = ({ name }: Attribute): string => draft.nodeData.get(name)!.file;
  for (const file of new Set(keepSentinels ? [] : numeric.map(fileOf))) {
    const own = numeric.filter((attribute) => fileOf(attribute) === file);
    blankSentinels(own, new Notices(file, draft.notices.list), { idOf: (node) => draft.ids[order[node]] });
  }
  const free = attributes.filter(({ name }) => !attributeColumns?.includes(name));
  const nameAttribute =
    chosen === undefined
      ? (findNames(free) ?? free.find(({ name, kind }) => name === draft.nameAttribute && kind === 'text')?.name)
      : header[chosen];
  const coordinates = findCoordinates(draft, order, free);
  return { attributes, ...(nameAttribute && { nameAttribute }), ...(coordinates && { coordinates }) };
}

function asNumbers(
  name: string,
  texts: readonly string[],
  raw: RawAttribute,
  notices: Notices,
): Float64Array | undefined {
  const column = new NumberCollector(raw.numbers);
  for (let node = 0; node < texts.length; node++) {
    const text = texts[node];
    if (text.length > 1 && CODE.test(text)) return undefined;
    if (!column.trySet(node, text, 0) && !meansMissing(text)) column.set(node, text, 0);
    if (column.badLines.length > 20 + column.numberCount) return undefined;
  }
  if (column.firstBad && column.numberCount >= 3 * column.badLines.length && findRole([name], 'name') === undefined) {
    notices.warn(
      `The column ${quote(name)} was kept as text, because ${quote(column.firstBad.text)} is not a number.`,
      undefined,
      waysToRead(column.firstBad.text),
    );
  }
  if (column.firstBad || column.numberCount === 0) return undefined;
  try {
    return column.finish(raw.file, texts.length);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notices.warn(
      `The column ${quote(name)} was kept as text: ${error.reason}`,
      undefined,
      raw.joined ? error.waysOut.map(forNodeTable) : error.waysOut,
    );
    return undefined;
  }
}

/** "Label" is a name in Gephi and a class in machine learning. It is a name if few nodes share one. */
function findNames(attributes: readonly Attribute[]): string | undefined {
  const candidates = attributes.filter((attribute) => {
    if (attribute.kind !== 'text' || findRole([attribute.name], 'name') === undefined) return false;
    const sample = attribute.values.slice(0, 2000).filter(Boolean);
    return new Set(sample).size > 0.6 * sample.length;
  });
  const names = candidates.map(({ name }) => name);
  return names[findRole(names, 'name') ?? -1];
}

function findCoordinates(draft: Draft, order: Int32Array, attributes: readonly Attribute[]): Coordinates | undefined {
  const numeric = new Map(
    attributes.flatMap((column) => (column.kind === 'number' ? [[column.name, column.values]] : [])),
  );
  const names = [...numeric.keys()];
  const inColumns = (columns: readonly string[] | undefined, degrees: boolean): Coordinates | undefined => {
    const found = columns && asCoordinates(numeric.get(columns[0]), numeric.get(columns[1]), degrees);
    return found && { ...found, columns: [columns[0], columns[1]] };
  };
  const named = (...axes: ['longitude', 'latitude'] | ['x', 'y']): string[] | undefined =>
    findAxes(names, axes[0], axes[1])?.map((at) => names[at]);
  const [x, y] = [draft.x, draft.y].map((values) =>
    Float64Array.from(values.length > 0 ? order : [], (node) => values[node] ?? NaN),
  );
  const drawn = asCoordinates(x, y, draft.geographic);
  if (draft.geometry && drawn) return drawn;
  return (
    inColumns(draft.places?.columns, draft.places?.geographic ?? false) ??
    inColumns(named('longitude', 'latitude'), true) ??
    inColumns(named('x', 'y'), draft.geographic) ??
    drawn
  );
}

function asCoordinates(
  xs: Float64Array | undefined,
  ys: Float64Array | undefined,
  degrees: boolean,
): Coordinates | undefined {
  if (!xs || !ys) return undefined;
  const x = xs.map((value, node) => (Number.isFinite(value + ys[node]) ? value : NaN));
  const y = ys.map((value, node) => (Number.isNaN(x[node]) ? NaN : value));
  const first = x.findIndex((value) => !Number.isNaN(value));
  // Programs that must write a position put every node at the origin.
  if (!x.some((value, node) => !Number.isNaN(value) && (value !== x[first] || y[node] !== y[first]))) return undefined;
  return {
    x,
    y,
    geographic: degrees && !y.some((latitude, node) => Math.abs(latitude) > 90 || Math.abs(x[node]) > 360),
  };
}
