import { timesOf } from '../../dates';
import { formatCount } from '../../numbers';
import { unguardFormula } from '../../formats/formula-guard';
import { remarkColumns } from '../../formats/labels';
import { Lines, Notices } from '../../formats/problems';
import { quoteSome, type Notice } from '../../formats/report';
import { findColumn } from '../../formats/table/columns';
import type { Table } from '../../formats/table/table';
import { joinNotes } from '../../project/labelling/notes';
import type { Entry } from '../../project/labelling/merge';

/** What a row of a table of labels says beside its label. The status is one of those that go without a label. */
export type Remarks = Pick<Entry, 'status' | 'note' | 'reviewer' | 'date'>;

const statuses: [RegExp, Entry['status']][] = [
  [/^(|answered|checked|done|ok)$/i, undefined],
  [/^skip(ped)?$/i, 'skipped'],
  [/^(uncheckable|cannot be checked)$/i, 'uncheckable'],
];

/** One for each row. A status or a date that cannot be read goes into the note, with a warning. */
export function readRemarks(table: Table, labelColumn?: number): { remarks: Remarks[]; notices: Notice[] } {
  const cellsOf = (names: readonly string[]): readonly string[] => {
    const column = findColumn(table, ...names);
    return column === undefined || column === labelColumn ? [] : table.columns[column].map(unguardFormula);
  };
  const [notes, states, reviewers, dates] = (['note', 'status', 'reviewer', 'date'] as const).map((key) =>
    cellsOf(remarkColumns[key]),
  );
  const times = timesOf(dates);
  const unread = { status: [] as number[], date: [] as number[] };
  const remarks = table.lines.map((_, row): Remarks => {
    const known = statuses.find(([pattern]) => pattern.test(states[row] ?? ''));
    const date = Number.isFinite(times[row]) ? times[row] : undefined;
    let note = notes[row] || undefined;
    if (!known) {
      unread.status.push(row);
      note = joinNotes(note, `Status: ${states[row]}`);
    }
    if (dates[row] && date === undefined) {
      unread.date.push(row);
      note = joinNotes(note, `Date: ${dates[row]}`);
    }
    return { status: known?.[1], note, reviewer: reviewers[row] || undefined, date };
  });
  const notices = new Notices(table.file);
  const warn = (rows: number[], cells: readonly string[], what: string): void =>
    notices.warn(
      `${formatCount(rows.length, 'row has', 'rows have')} ${what}, which is kept as a note: ${quoteSome([...new Set(rows.map((row) => cells[row]))])}.`,
      Lines.of(rows.map((row) => table.lines[row])),
    );
  warn(unread.status, states, 'a status other than "answered", "skipped" or "cannot be checked"');
  warn(unread.date, dates, 'a date that cannot be read');
  return { remarks, notices: notices.list };
}
