import { SondeError } from '../../errors';
import { rowCount, rowLength, type SparseRows, type SparseVector } from '../../linalg/sparse';
import { range } from '../arrays';
import type { Ratings } from '../data';
import { entriesByColumn, entryRows, filterEntries } from '../rows';
import type { AttachmentSettings } from '../settings';
import { EXISTING, mix, roleOf, TEST, TRAINING, type Role } from '../split';

export const LEAST_RATINGS = 10;
/** What a user needs of each role to take part. */
const LEAST_ITEMS = { [EXISTING]: 5, [TRAINING]: 2, [TEST]: 1 };
const DROPPED = -1;

/** The ratings, divided for an experiment on new items. Every matrix is users by items. */
export interface Division {
  /** The items with enough ratings. */
  readonly kept: Int32Array;
  readonly existing: SparseRows;
  /** The ratings of existing and training items. */
  readonly history: SparseRows;
  /** The ratings to predict: those of the users who take part, but for each item's known ones. */
  readonly training: SparseRows;
  readonly test: SparseRows;
  readonly participants: Int32Array;
  /** The item's first `count` raters, in a fixed order that owes nothing to their ratings, with those ratings. */
  firstRaters(item: number, count: number): SparseVector;
}

export function divideRatings(data: Ratings, { split, known }: Pick<AttachmentSettings, 'split' | 'known'>): Division {
  const { matrix, itemKeys, userKeys } = data;
  const users = entryRows(matrix);
  const byItem = entriesByColumn(matrix, itemKeys.length);
  const roles = Int8Array.from(itemKeys, (key, item) =>
    rowLength(byItem, item) >= LEAST_RATINGS ? roleOf(key, split) : DROPPED,
  );
  const kept = range(0, roles.length).filter((item) => roles[item] !== DROPPED);

  const entriesOf = (item: number): Float64Array =>
    byItem.values.subarray(byItem.offsets[item], byItem.offsets[item + 1]);
  const turns = new Uint32Array(users).map((user, entry) => mix(userKeys[user] ^ mix(itemKeys[matrix.indices[entry]])));
  const isKnown = new Uint8Array(users.length);
  for (const item of kept.filter((item) => roles[item] !== EXISTING)) {
    const entries = entriesOf(item).sort((a, b) => turns[a] - turns[b]);
    for (const entry of entries.subarray(0, known)) isKnown[entry] = 1;
  }

  const roleAt = (entry: number): number => roles[matrix.indices[entry]];
  const targets = (role: Role): SparseRows =>
    filterEntries(matrix, (entry) => roleAt(entry) === role && !isKnown[entry]);
  const parts = [targets(EXISTING), targets(TRAINING), targets(TEST)];
  const takesPart = Uint8Array.from({ length: rowCount(matrix) }, (_, user) =>
    Number(parts.every((part, role) => rowLength(part, user) >= LEAST_ITEMS[role as Role])),
  );
  const participants = range(0, takesPart.length).filter((user) => takesPart[user]);
  if (participants.length === 0) throw tooFewRatings(kept.length, known);

  return {
    kept,
    existing: parts[EXISTING],
    history: filterEntries(matrix, (entry) => roleAt(entry) === EXISTING || roleAt(entry) === TRAINING),
    training: filterEntries(parts[TRAINING], (_, user) => takesPart[user] === 1),
    test: filterEntries(parts[TEST], (_, user) => takesPart[user] === 1),
    participants,
    firstRaters(item, count) {
      const entries = [...entriesOf(item).subarray(0, count)];
      return { indices: entries.map((entry) => users[entry]), values: entries.map((entry) => matrix.values[entry]) };
    },
  };
}

function tooFewRatings(items: number, known: number): SondeError {
  const found = `${items} items have the ${LEAST_RATINGS} ratings that an item needs`;
  const need = `no user has rated 5 existing, 2 training and 1 test item among them, beyond the ${known} known raters of each`;
  return new SondeError('invalid-input', `There are too few ratings: ${found}, and ${need}. Give more ratings.`);
}
