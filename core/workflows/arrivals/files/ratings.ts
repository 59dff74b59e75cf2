import { pick, range } from '../../../attachment/arrays';
import { MOST_RATINGS, type RatingList } from '../../../attachment/ratings/table';
import { formatCount } from '../../../numbers';
import { bucketOffsets } from '../../../linalg/sparse';
import type { Monitor } from '../../../monitor';
import { unpack, type InputFile } from '../../../formats/bytes';
import { unguardFormula } from '../../../formats/formula-guard';
import { withRoomFor } from '../../../graph/growing';
import { meansMissing, NumberCollector } from '../../../formats/numbers';
import type { TableOptions } from '../../../formats/options';
import { Lines, Refusal, tooLarge } from '../../../formats/problems';
import { columnTitle, quote, type Notice } from '../../../formats/report';
import { blankSentinels } from '../../../formats/sentinels';
import { openTable, type TableSource } from '../../../formats/table/table';
import { ratingColumns } from './columns';

/** Numbers texts in order of first appearance. */
class Numbering {
  readonly ids: string[] = [];
  private readonly numbers = new Map<string, number>();

  of(cell: string): number {
    let number = this.numbers.get(cell);
    if (number === undefined) this.numbers.set(cell, (number = this.ids.push(unguardFormula(cell)) - 1));
    return number;
  }

  /** Numbers anew over some of the rows, so that no id is left that none of them has. */
  among(numbers: Int32Array, rows: Int32Array): { ids: string[]; numbers: Int32Array } {
    const ids: string[] = [];
    const anew = new Int32Array(this.ids.length).fill(-1);
    const renumbered = rows.map((row) => {
      if (anew[numbers[row]] < 0) anew[numbers[row]] = ids.push(this.ids[numbers[row]]) - 1;
      return anew[numbers[row]];
    });
    return { ids: withoutPointZero(ids), numbers: renumbered };
  }
}

/** Reads rows of `user,item,rating`, with or without a header. Further columns, such as a time, are ignored. */
export async function readRatings(
  file: InputFile,
  options: TableOptions,
  monitor?: Monitor,
): Promise<{ list: RatingList; notices: Notice[] }> {
  const table = await openTable(await unpack(file), options, { monitor });
  const [user, item, rating] = ratingColumns(table);
  const [users, items] = [new Numbering(), new Numbering()];
  const ratings = new NumberCollector(table.numbers);
  const unrated = new Lines();
  let [userOf, itemOf, lines] = [0, 1, 2].map((): Int32Array => new Int32Array(0));
  let count = 0;
  table.scan((cells, line) => {
    if (meansMissing(cells[rating] ?? '')) return unrated.add(line);
    if (!cells[user] || !cells[item])
      return table.badRows.add({ cells, line }, `A rating has no ${cells[user] ? 'item' : 'user'}. Fill it in.`);
    if (!ratings.trySet(count, cells[rating], line))
      return table.badRows.add(
        { cells, line },
        `The rating ${quote(cells[rating])} is not a number. Correct or empty the cell.`,
      );
    if (count === MOST_RATINGS)
      throw tooLarge(table.file, `There are more than ${formatCount(MOST_RATINGS, 'rating')}`, line);
    if (count === lines.length) [userOf, itemOf, lines] = [userOf, itemOf, lines].map((old) => withRoomFor(old, count));
    userOf[count] = users.of(cells[user]);
    itemOf[count] = items.of(cells[item]);
    lines[count++] = line;
  });
  const values = ratings.finish(table.file, count);
  if (!options.keepSentinels) blankSentinels([{ name: columnTitle(table, rating), values }], table.notices, { lines });
  table.notices.warn(`Skipped ${formatCount(unrated.lineCount, 'row')} without a rating.`, unrated);
  const rated = range(0, count).filter((row) => !Number.isNaN(values[row]));
  if (rated.length === 0)
    throw new Refusal(table.file, 'The table has no ratings. It needs rows of user, item and rating.');
  const [byUser, byItem] = [users.among(userOf, rated), items.among(itemOf, rated)];
  const listed = {
    users: byUser.ids,
    items: byItem.ids,
    userOf: byUser.numbers,
    itemOf: byItem.numbers,
    values: pick(values, rated),
  };
  return {
    list: withoutRepeats(
      listed,
      rated.map((row) => lines[row]),
      table,
    ),
    notices: table.notices.list,
  };
}

/** pandas writes a column of whole numbers as 1.0, 2.0… */
function withoutPointZero(ids: string[]): string[] {
  return ids.every((id) => /^\d+\.0$/.test(id)) ? ids.map((id) => id.slice(0, -2)) : ids;
}

function withoutRepeats(list: RatingList, lines: Int32Array, { file, notices }: TableSource): RatingList {
  const { userOf, itemOf, values } = list;
  const next = bucketOffsets(userOf, list.users.length);
  const byUser = new Int32Array(values.length);
  userOf.forEach((user, row) => (byUser[next[user]++] = row));
  const latest = new Int32Array(list.items.length).fill(-1);
  const repeats = new Set<number>();
  for (const row of byUser) {
    const earlier = latest[itemOf[row]];
    latest[itemOf[row]] = row;
    if (earlier < 0 || userOf[earlier] !== userOf[row]) continue;
    if (values[earlier] !== values[row]) {
      const who = `User ${quote(list.users[userOf[row]])} rates ${quote(list.items[itemOf[row]])}`;
      const reason = `${who} ${values[row]} here and ${values[earlier]} on line ${lines[earlier]}. Keep one of the two.`;
      throw new Refusal(file, reason, { line: lines[row] });
    }
    repeats.add(row);
  }
  if (repeats.size === 0) return list;
  notices.note(
    `Skipped ${formatCount(repeats.size, 'repeat')} of a rating.`,
    Lines.of([...repeats].map((row) => lines[row])),
  );
  const kept = (_: number, row: number): boolean => !repeats.has(row);
  return { ...list, userOf: userOf.filter(kept), itemOf: itemOf.filter(kept), values: values.filter(kept) };
}
