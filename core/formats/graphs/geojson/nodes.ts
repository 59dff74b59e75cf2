import type { Reading } from '../format';
import { Refusal } from '../../problems';
import { quote, quoteSome } from '../../report';
import { findColumn } from '../../table/columns';
import { findRole } from '../../table/names';
import { propertyNames, propertyOf, type Feature } from './features';

/** Makes a node of each feature, and an attribute of each property. @returns the nodes */
export function declareFeatures(features: readonly Feature[], reading: Reading): number[] {
  const { draft, understood } = reading;
  const names = propertyNames(features);
  draft.checkCells(names.length, features.length);
  const { ids, property } = findIds(features, names, reading);
  understood.numbered = !ids;
  return features.map((feature, at) => {
    const node = draft.declare(ids?.[at] ?? String(at + 1), feature.line);
    for (const name in feature.properties)
      if (name !== property) draft.setNodeText(name, node, propertyOf(feature, name));
    if (feature.id !== draft.ids[node]) draft.setNodeText('feature id', node, feature.id);
    return node;
  });
}

/** The codes by which statistical offices and mapping programs know a feature. */
const CODE = /^(geoid\d*|fips|code|iso_?a[23]|(o?gc_)?fid|objectid)$|[a-z]_?(id|code)$/i;

/** The first of these in which every feature has a text of its own: an id, a code, a name. Running numbers come last. */
function findIds(
  features: readonly Feature[],
  names: readonly string[],
  { file, options, understood, hasNodeTable }: Reading,
): { ids?: string[]; property?: string } {
  const idsIn = (property?: string): string[] =>
    features.map((feature) => (property === undefined ? feature.id : propertyOf(feature, property)));
  const isComplete = (ids: readonly string[]): boolean => new Set(['', ...ids]).size > ids.length;
  const sample = features.slice(0, 1000);
  understood.idChoices = names.filter((name) => {
    const texts = sample.map((feature) => propertyOf(feature, name));
    // A measurement may differ for every feature too, but is no id.
    return isComplete(texts) && !texts.some((text) => /^-?\d*\.\d/.test(text));
  });
  if (
    options.idColumn &&
    (!hasNodeTable || findColumn({ file: file.name, header: names }, options.idColumn) !== undefined)
  ) {
    const property = chosenProperty(file.name, names, options.idColumn);
    const ids = idsIn(property);
    if (isComplete(ids)) return { ids, property };
    const seen = new Set(['']);
    const at = ids.findIndex((id) => seen.size === seen.add(id).size);
    const fault = ids[at] === '' ? 'is empty here' : `repeats ${quote(ids[at])}`;
    throw new Refusal(file.name, `The property ${quote(property)} ${fault}, so it cannot be the id.`, {
      line: features[at].line,
    });
  }
  const named = (role: 'id' | 'name'): string[] => names.filter((name) => findRole([name], role) !== undefined);
  const [ownIds, titles] = [named('id').filter((name) => !named('name').includes(name)), named('name')];
  const candidates = [...ownIds, undefined, ...names.filter((name) => CODE.test(name)), ...titles]
    .map((property) => ({ ids: idsIn(property), property }))
    .filter(({ ids }) => isComplete(ids));
  const countsRows = (ids: readonly string[]): boolean =>
    /^[01]$/.test(ids[0]) && ids.every((id, at) => id === String(at + Number(ids[0])));
  return candidates.find(({ ids, property }) => ownIds.includes(property!) || !countsRows(ids)) ?? candidates[0] ?? {};
}

export function chosenProperty(file: string, names: readonly string[], choice: string): string {
  const at = findColumn({ file, header: names }, choice);
  if (at !== undefined) return names[at];
  throw new Refusal(
    file,
    `The features have no property ${quote(choice)}. They have ${quoteSome(names, 12) || 'none'}.`,
  );
}
