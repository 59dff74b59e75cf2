import { describeSentinels, findSentinels } from '../sentinels';
import { Lines, type Notices } from './problems';
import { quoteSome } from './report';

export interface Readings {
  readonly name: string;
  readonly values: Float64Array;
  /** Readings of the same quantity that the project has already. */
  readonly accepted?: ArrayLike<number>;
}

/** A row is named by its line or, once it is a node, by its id. */
type Places = { readonly lines: ArrayLike<number> } | { readonly idOf: (row: number) => string };

/** Turns the sentinels in some columns into NaN, and names them. Columns with the same ones share a warning. */
export function blankSentinels(columns: readonly Readings[], notices: Notices, places: Places): void {
  const findings = new Map<string, { names: string[]; rows: Set<number> }>();
  for (const { name, values, accepted } of columns) {
    const sentinels = findSentinels(values, accepted);
    if (sentinels.size === 0) continue;
    const verdict = describeSentinels(sentinels);
    const found = findings.get(verdict) ?? { names: [], rows: new Set() };
    findings.set(verdict, found);
    found.names.push(name);
    values.forEach((value, row) => {
      if (!sentinels.has(value)) return;
      values[row] = NaN;
      found.rows.add(row);
    });
  }
  for (const [verdict, { names, rows }] of findings) {
    const nodes = 'idOf' in places ? ` for ${quoteSome(Array.from(rows, places.idOf))}` : '';
    notices.warn(
      `In ${quoteSome(names)}, ${verdict}. Read as missing${nodes}.`,
      'lines' in places ? Lines.of(Array.from(rows, (row) => places.lines[row])) : undefined,
      [{ label: 'read such codes as numbers', options: { keepSentinels: true } }],
    );
  }
}
