/** What columns are called by the tools and in the languages that analysts use. */

const words = (list: string): string[] => list.split(' ');

/** In order of preference. A name is compared without case, accents, punctuation, units and type suffixes. */
const roleNames = {
  source: words(
    'source from src startid start origin orig head sender quelle von origen origem desde origine da van ' +
      'источник откуда 源 起点 来源 始点',
  ),
  target: words(
    'target to dst dest destination tgt trg endid end tail receiver recipient ziel nach cible vers destino hasta ' +
      'destinazione naar цель куда 目标 终点 終点',
  ),
  weight: words('weight weights edgeweight wt wgt w strength value gewicht poids peso waga вес 权重 重み'),
  id: words('id nodeid node vertexid vertex identifier key osmid suid name sharedname knoten noeud nodo'),
  label: words('label class answer value category truth observation measurement classe klasse clase'),
  name: words('name label title displayname fullname sharedname symbol nom nombre'),
  longitude: words('longitude lon lng long'),
  latitude: words('latitude lat'),
  x: words('x posx xcoord easting'),
  y: words('y posy ycoord northing'),
};
export type Role = keyof typeof roleNames;

/** Nouns that head columns of ids or of their properties, and are seldom ids themselves. */
const otherNames = new Set(
  words(
    'type kind interaction relation relationship directed date time timestamp year count distance length cost score ' +
      'rating amount frequency note notes comment group index user item movie product customer friend follower ' +
      'followee parent child manager employee boss supervisor author coauthor citing cited paper person actor ego ' +
      'alter gene protein regulator predator prey buyer seller supplier caller callee lender borrower station sensor ' +
      'city country company member student teacher mentor mentee winner loser subject object account page word row ' +
      'column col variance importance',
  ),
);

/** "Weight (kg)", "weight:float", "~from" and ":START_ID(Person)" become weight, weight, from and startid. */
export function plainName(name: string): string {
  return nameWords(name).join('');
}

function nameWords(name: string): string[] {
  const bare = name.slice(0, 100).replace(/(?<=.)\s*[([].*[)\]]$/, '');
  const [, before, after] = /^(.*):(\w*)$/.exec(bare) ?? ['', bare, ''];
  const kept = before === '' || /^(START_ID|END_ID|ID)$/.test(after) ? after : before;
  const unaccented = /^[ -~]*$/.test(kept) ? kept : kept.normalize('NFKD').replace(/\p{M}/gu, '');
  const spaced = unaccented.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return spaced.match(/[a-z\u00c0-\uffff]+|\d+/g) ?? [];
}

/** Of the columns called by a name of that role, the one with the most usual name. */
export function findRole(header: readonly string[], role: Role): number | undefined {
  const names = header.map(plainName);
  for (const name of roleNames[role]) if (names.includes(name)) return names.indexOf(name);
}

export function roleOf(name: string): Role | undefined {
  const plain = plainName(name);
  return (Object.keys(roleNames) as Role[]).find((role) => roleNames[role].includes(plain));
}

/** Whether a cell reads as the name of a column. Single letters do not: they are the ids of every small example. */
export function isColumnName(cell: string): boolean {
  const parts = nameWords(cell);
  if (parts.join('').length < 2 && parts.join('') < '\u0100') return false;
  if (roleOf(cell) !== undefined) return true;
  const nouns = parts.filter((part) => !/^([12ab]|id|name)$/.test(part));
  if (nouns.length === 0) return parts.includes('id') || parts.includes('name');
  if (parts.length > 1 && parts.at(-1) === 'id') return true;
  return nouns.every((noun) => otherNames.has(noun) || (noun.length > 1 && roleOf(noun) !== undefined));
}

const NOT_AN_ENDPOINT = /date|time|year|lat|lon|lng|type|^port$|^[xy]$/;

/** The columns of an edge's two ends: source and target, from_station and to_station, node1 and node2, u and v. */
export function findEndpoints(header: readonly string[]): [number, number] | undefined {
  const parts = header.map(nameWords);
  // Two columns are no pair if there is a third like them, as with sensor1, sensor2, sensor3.
  const twins = (
    first: readonly string[],
    second: readonly string[],
    third: readonly string[] = [],
  ): [number, number] | undefined => {
    const stems = (marks: readonly string[]): (string | undefined)[] => parts.map((name) => stemWithout(name, marks));
    const [sources, targets, thirds] = [stems(first), stems(second), new Set(stems(third))];
    const pairs = sources.flatMap((stem, source): [number, number][] => {
      const target = stem === undefined || NOT_AN_ENDPOINT.test(stem) || thirds.has(stem) ? -1 : targets.indexOf(stem);
      return target < 0 || target === source ? [] : [[source, target]];
    });
    return pairs.find(([source]) => sources[source]?.endsWith('id')) ?? pairs[0];
  };
  const [source, target] = [findRole(header, 'source'), findRole(header, 'target')];
  const exact: [number, number] | undefined =
    source === undefined || target === undefined ? undefined : [source, target];
  // "Start" and "End" may as well be times, so any other pair goes first.
  if (exact && plainName(header[exact[0]]) !== 'start') return exact;
  const others = (names: string[]): string[] => names.filter((name) => name !== 'start' && name !== 'end');
  return (
    twins(others(roleNames.source), others(roleNames.target)) ??
    twins(['1'], ['2'], ['3']) ??
    twins(['u'], ['v']) ??
    twins(['i'], ['j']) ??
    twins(['a'], ['b'], ['c']) ??
    twins(['parent'], ['child']) ??
    twins(roleNames.source, roleNames.target)
  );
}

/** What is left of a name without the mark that starts or ends it. A bare number is no name. */
function stemWithout(name: readonly string[], marks: readonly string[]): string | undefined {
  if (name.length === 1 && /^\d/.test(name[0])) return undefined;
  const at = name.findIndex((word) => marks.includes(word));
  return at < 0 ? undefined : name.toSpliced(at, 1).join('');
}
