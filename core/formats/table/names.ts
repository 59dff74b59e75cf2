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
  sign: words('sign rating trust vote polarity sentiment score'),
  longitude: words('longitude lon lng long longitud langengrad'),
  latitude: words('latitude lat latitud breitengrad'),
  x: words('x posx xcoord easting rechtswert'),
  y: words('y posy ycoord northing hochwert'),
};
type Role = keyof typeof roleNames;

/** Nouns that head columns of ids or of their properties, and are seldom ids themselves. */
const otherNames = new Set(
  words(
    'type kind interaction relation relationship directed date time timestamp year count distance length cost ' +
      'amount frequency note notes comment group index user item movie product customer friend follower ' +
      'followee parent child manager employee boss supervisor author coauthor citing cited paper person actor ego ' +
      'alter gene protein regulator predator prey buyer seller supplier caller callee lender borrower station sensor site merchant business ' +
      'city country company member student teacher mentor mentee winner loser subject object account page word row ' +
      'column col variance importance',
  ),
);

/** "Weight (kg)", "weight:float", "~from" and ":START_ID(Person)" become weight, weight, from and startid. */
export function plainName(name: string): string {
  return nameWords(name).join('');
}

/** A row's name, in any case, and what R may head its column with: X101 or V101 for 101, and New.York for "New York". */
export function headingsOf(name: string): string[] {
  return [
    `V${name}`,
    name.replace(/^(?!\p{L}|\.\D)/u, 'X').replace(/[^\p{L}\d._]/gu, '.'),
    name.toLowerCase(),
    name.toUpperCase(),
    name,
  ];
}

/** What a column's name says of its values, by any of its words. */
const meanings = {
  /** The smaller, the more alike. */
  distance:
    /\b(dist(an\w*|km|m)?s?|entfernung(en)?|len(g|gth)?s?|lange|longueur|kms?|kilomet(re|er)s|mile(s|age)?|met(re|er)s|m$|ft$|hops|time|(travel|driv\w+|transit) ?(times?|days)|(fahr|reise)?zeit|temps|tiempo|duration|dauer|minutes|mins?$|hours|seconds|secs?$|ms$|latency|delay|rtt|cost[eo]?s?|cout|kosten|price|fare|toll|dissimilarity|impedance|resistance|[pqe] ?val(ue)?s?|p ?adj|^p$|fdr)\b/,
  time: /\b(date(time)?|time(stamp)?|datum|fecha|epoch|year|quarter|month|week|day|hour|period|round|created|at$|^ts?$)\b/,
  /** One part of a time that is spread over several columns. */
  calendar: /^(year|quarter|month|week|day|hour|minute)$/,
  prose: /\b(title|abstract|text|description|summary|body|headline|review|message|sentence|content|tweet)s?$/,
  /** A size or an outcome, which names no node. */
  quantity:
    /\b(amount|count|total|sum|frequency|quantity|qty|age|size|stars|label|class|truth|type|kind|status|interaction|relation(ship)?|predicate|parameter|variable|pollutant|units?)$/,
};

export function suggests(name: string, meaning: keyof typeof meanings): boolean {
  const all = nameWords(name.replace(/[()[\]]/g, ' '));
  return all.at(-1) !== 'id' && meanings[meaning].test(all.join(' '));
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

type Pair = [number, number];

/** Whether the name ends in the word id, as stop_id and userId do. */
export function namesId(name: string): boolean {
  return nameWords(name).at(-1) === 'id';
}

/** Whether the name is that of something at which readings are taken, as in well and station_no. */
export function isSiteName(name: string): boolean {
  const site = /(site|station|well|borehole|sensor|monitor|gauge|logger|buoy)(id|no|number|code|name)?$/;
  return site.test(plainName(name));
}

/**
 * The pairs of columns whose names are the same but for a word from each list, with what the names have in common.
 * Two columns are no pair if there is a third like them, as with sensor1, sensor2, sensor3.
 */
function findTwins(header: readonly string[], ...marks: (readonly string[])[]): { pair: Pair; stem: string }[] {
  const parts = header.map(nameWords);
  const [firsts, seconds, thirds = []] = marks.map((list) => parts.map((name) => stemWithout(name, list)));
  return firsts.flatMap((stem, first) => {
    const second = stem === undefined || thirds.includes(stem) ? -1 : seconds.indexOf(stem);
    return second < 0 || second === first ? [] : [{ pair: [first, second] as Pair, stem: stem! }];
  });
}

const PLACE = /coord|pos|utm|point|cent[re]|loc|map|grid|proj/;

/** The columns named as longitude and latitude, or as x and y: alone, or as in stop_lon, INTPTLAT and utm_x. */
export function findAxes(
  header: readonly string[],
  first: 'longitude' | 'x',
  second: 'latitude' | 'y',
): Pair | undefined {
  const [across, up] = [findRole(header, first), findRole(header, second)];
  if (across !== undefined && up !== undefined) return [across, up];
  // pandas ends any names that two merged tables share in _x and _y.
  if (first === 'x') return findTwins(header, roleNames.x, roleNames.y).find(({ stem }) => PLACE.test(stem))?.pair;
  const names = header.map(plainName);
  const stems = (mark: RegExp): string[] => names.map((name) => (mark.test(name) ? name.replace(mark, '*') : ''));
  const [longitudes, latitudes] = [stems(/lon(g(itude?)?)?|lng/), stems(/lat(itude?)?/)];
  const at = longitudes.findIndex((stem) => stem && latitudes.includes(stem));
  return at < 0 ? undefined : [at, latitudes.indexOf(longitudes[at])];
}

const NOT_AN_ENDPOINT = /date|time|year|lat|lon|lng|type|score|^(port|day|week|[qtxy])$/;

/** The columns of an edge's two ends: source and target, from_station and to_station, node1 and node2, u and v. */
export function findEndpoints(header: readonly string[]): Pair | undefined {
  const twins = (...marks: (readonly string[])[]): Pair | undefined => {
    const found = findTwins(header, ...marks).filter(({ stem }) => !NOT_AN_ENDPOINT.test(stem));
    return (found.find(({ stem }) => stem.endsWith('id')) ?? found[0])?.pair;
  };
  const [source, target] = [findRole(header, 'source'), findRole(header, 'target')];
  const exact: Pair | undefined = source === undefined || target === undefined ? undefined : [source, target];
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
