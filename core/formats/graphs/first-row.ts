// Some first rows show that they are no edge, or no header, only once the whole list has been read.
import type { Draft } from '../draft';
import { looksNumeric } from '../numbers';
import { Lines, Refusal } from '../problems';
import { quote, quoteSome, type Row, type TableReading, type WayOut } from '../report';
import { isColumnName } from '../table/names';

/** In a shorter list, a row of small numbers may equal the counts by chance. */
const MANY_EDGES = 20;

const asEdge: WayOut = { label: 'read it as an edge', options: { headerRow: 0 } };
const asHeader = (line: number): WayOut => ({ label: 'read it as the header', options: { headerRow: line } });
const skip = (line: number): WayOut => ({ label: 'skip it', options: { skipLines: line } });

/** The last line of the counts that many programs put above a list: `n m`, `n n m`, or either alone on a line. */
export function findCountLines({ file, sample, separator }: TableReading, draft: Draft): number | undefined {
  if (separator !== 'space' && separator !== 'tab') return undefined;
  const isLoneNumber = (row?: Row): boolean => row?.cells.length === 1 && /^\d+$/.test(row.cells[0]);
  const rows = sample.slice(0, isLoneNumber(sample[0]) && isLoneNumber(sample[1]) ? 2 : 1);
  const cells = rows.flatMap((row) => row.cells);
  if (cells.length > 3 || !cells.every((cell) => /^\d+$/.test(cell))) return undefined;
  const { line } = rows[rows.length - 1];
  const edges = draft.edgeCount - Number(draft.edgeLines[0] <= line);
  const counts = cells.map(Number);
  if (edges < 2 || (counts.length > 1 && !counts.includes(edges))) return undefined;

  const degrees = degreesBelow(draft, line);
  const linked = draft.ids.filter((_, node) => degrees[node] > 0);
  const highest = linked.reduce((most, id) => Math.max(most, Number(id)), 0);
  const countsNodes = (count: number): boolean => [linked.length, highest, highest + 1].includes(count);
  if (!counts.every((count) => count === edges || countsNodes(count))) return undefined;
  if (counts.length > 1 && !counts.some(countsNodes)) return undefined;
  const looksLikeData =
    !Number.isNaN(highest) && (cells.length === 1 || cells.length === sample[rows.length].cells.length);
  if (edges >= MANY_EDGES || !looksLikeData) return line;
  const reason = `${quote(cells.join(' '))} may be data, or may count the nodes and edges below it.`;
  throw new Refusal(file, reason, { line, waysOut: [skip(line), { ...asEdge, label: 'read it as data' }] });
}

/** A title, or an unknown header above text ids, makes two "nodes" that are linked to nothing else. */
export function questionFirstRow({ file, sample, separator }: TableReading, draft: Draft): void {
  const { line, cells } = sample[0];
  const mayBeTitle = separator === 'space';
  const isNumber = (cell: string): boolean => /^[-+.\d]/.test(cell);
  if (draft.edgeLines[0] !== line || draft.edgeCount < 3) return;
  if (mayBeTitle ? cells.slice(0, 2).every(isNumber) : cells.some(isNumber)) return;
  const degrees = degreesBelow(draft, 0);
  const isAlone = (edge: number): boolean => degrees[draft.sources[edge]] === 1 && degrees[draft.targets[edge]] === 1;
  if (!isAlone(0)) return;
  const names = `${quote(draft.ids[0])} and ${quote(draft.ids[1])} appear nowhere else`;
  const waysOut = mayBeTitle ? [skip(line), asHeader(line)] : [asHeader(line)];
  const othersAlone = draft.sources.subarray(1, draft.edgeCount).some((_, edge) => isAlone(edge + 1));
  // Two ids of one pattern, such as n17 and n82, are a pair like the others.
  const patterns = [draft.ids[0], draft.ids[1], draft.ids.at(-1)!].map((id) =>
    id.replace(/\d+/g, '0').replace(/\p{Ll}+/gu, 'a'),
  );
  const standsOut = mayBeTitle && !patterns.slice(0, 2).every((pattern) => pattern === patterns[2]);
  if (!standsOut && (othersAlone || draft.edgeCount < 8))
    return draft.notices.warn(`Read as an edge, though ${names}.`, Lines.of([line]), waysOut);
  const reason = `This row may be a ${mayBeTitle ? 'title, a ' : ''}header or an edge: ${names}.`;
  throw new Refusal(file, reason, { line, waysOut: [...waysOut, asEdge] });
}

/** A first row that was taken for a header may name a node further down. `guessed`: it does not say which the ends are. */
export function questionHeader(
  { file, header, headerRow: line }: TableReading,
  ends: string[],
  guessed: boolean,
  draft: Draft,
): void {
  const waysOut = ends.some(isColumnName) ? undefined : [asEdge];
  const took = `Took the columns ${quoteSome(ends)} as the two ends of each edge.`;
  if (guessed) draft.notices[header.length > 2 || waysOut ? 'warn' : 'note'](took, Lines.of([line]), waysOut);
  const name = ends.find((name) => !looksNumeric(name) && draft.find(name) !== undefined);
  if (name === undefined || header.some(isColumnName)) return;
  const reason = `This row may be a header or an edge: ${quote(name)} is also a node.`;
  throw new Refusal(file, reason, { line, waysOut: [asEdge, asHeader(line)] });
}

function degreesBelow(draft: Draft, line: number): Int32Array {
  const degrees = new Int32Array(draft.ids.length);
  for (let edge = 0; edge < draft.edgeCount; edge++) {
    if (draft.edgeLines[edge] <= line) continue;
    degrees[draft.sources[edge]]++;
    degrees[draft.targets[edge]]++;
  }
  return degrees;
}
