import { SondeError } from '../../errors';
import { attributeText, requireAttribute, type Network } from '../../graph/network';
import { classMatcher } from '../../project/labelling/classes';
import type { Entry } from '../../project/labelling/merge';
import type { InputFile } from '../../formats/bytes';
import { IdMatcher } from '../../formats/ids';
import { readLabels, type LabelOptions, type LabelTable } from '../../formats/labels';
import { parseNumber } from '../../number-text';
import { meansMissing } from '../../formats/numbers';
import { Refusal } from '../../formats/problems';
import { describeNotice, quote, type Notice, type WayOut } from '../../formats/report';
import { kindOfLabels, type LabelKind } from '../../formats/answers/kind';
import { labelFileKeys, type LabelFileOptions } from '../../formats/answers/options';
import { readRemarks, type Remarks } from './remarks';
import { placeByContent } from './renumbered-form';
import { nodeName, type SubjectNames } from './subjects';

export interface KindRule {
  /** What the labels must be. Absent, their look decides. */
  kind?: LabelKind;
  /** What they are taken for if they look like the numbers of classes. */
  codes: LabelKind;
  /** The question's classes, whose spelling prevails. */
  classes?: readonly string[];
  /** The question's values so far. */
  accepted?: readonly number[];
}

export interface ReadAnswers {
  /** The file or column, as a message names it. */
  source: string;
  /** The name of the column that holds the labels. */
  column?: string;
  kind: LabelKind;
  /** They are small whole numbers that repeat, so the other kind may have been meant. */
  looksCoded: boolean;
  entries: Entry[];
  unknown: { id: string; label: string; line?: number }[];
  warnings: string[];
  skippedRows?: Notice[];
}

/**
 * Reads `id,label`, and the columns `note`, `status`, `reviewer` and `date` where the table has them.
 * @param numbered the network, if its ids are only row numbers
 */
export async function readAnswerFile(
  file: InputFile,
  names: SubjectNames,
  rule: KindRule,
  options: LabelFileOptions = {},
  numbered?: Network,
): Promise<ReadAnswers> {
  const read = (kind?: LabelKind): Promise<LabelTable> =>
    readLabels(file, names, {
      ...tableOptionsOf(options),
      known: rule.classes,
      accepted: rule.accepted,
      numeric: kind === 'values',
    }).catch(withOwnOptions);
  const first = await read(rule.kind);
  const { kind, looksCoded } = decide(rule, () => rowsOf(first).map(({ label }) => label));
  const labels = kind === 'values' && !rule.kind ? await read(kind) : first;

  const { table, unknown, conflicts, notices } = labels;
  const rows = rowsOf(labels);
  requireOneMeaning(file, rows, names);
  // The last notices count the unknown ids and the conflicts, which the caller lists in full.
  const others = notices.slice(0, notices.length - Math.sign(unknown.length) - Math.sign(conflicts.length));
  const { remarks, notices: unread } = readRemarks(table, labels.labelColumn);
  const entries = rows.map(({ node, label, line, row }): Entry => {
    const { id, measurement, sign } = names.meaningOf(node);
    const given = kind === 'values' ? sign * Number(label) : label;
    return { id, measurement, ...remarks[row], status: 'answered', label: given, line };
  });
  const unlabelled = rowsWithoutLabel(labels, remarks, names);
  const given = [...entries, ...unlabelled.entries];
  const placed = numbered ? placeByContent(given, labels, numbered) : { entries: given, unknown: [], warnings: [] };
  return {
    source: file.name,
    column: table.header[labels.labelColumn ?? -1],
    kind,
    looksCoded,
    entries: placed.entries,
    unknown: [...unknown.map(({ id, label, line }) => ({ id, label, line })), ...unlabelled.unknown, ...placed.unknown],
    warnings: [...others, ...unread]
      .filter(({ level }) => level === 'warning')
      .map((notice) => describeNotice({ ...notice, waysOut: notice.waysOut?.map(ownWayOut) }, { flags: true }))
      .concat(placed.warnings),
    skippedRows: table.badRows.skipped,
  };
}

/** Every filled cell of a column of the node table. */
export function readAnswerColumn(network: Network, column: string, rule: KindRule): ReadAnswers {
  const attribute = requireAttribute(network, column);
  const cells = network.ids
    .map((id, node) => ({ id, text: attributeText(attribute, node).trim() }))
    .filter(({ text }) => text !== '');
  const { kind, looksCoded } = decide(rule, () => cells.map(({ text }) => text));
  const filled = kind === 'values' ? cells.filter(({ text }) => !meansMissing(text)) : cells;
  const knownClass = classMatcher(rule.classes ?? []);
  const entries = filled.map(({ id, text }): Entry => {
    const label = kind === 'values' ? parseNumber(text) : (knownClass(text) ?? text);
    if (typeof label === 'string' || Number.isFinite(label)) return { id, status: 'answered', label };
    const cause = `Node ${quote(id)} has ${quote(text)} in the column ${quote(column)}, which is not a number.`;
    throw new SondeError('invalid-input', `${cause} Correct it, or choose the goal "classes".`);
  });
  return {
    source: `the column ${quote(attribute.name)}`,
    column: attribute.name,
    kind,
    looksCoded,
    entries,
    unknown: [],
    warnings: [],
  };
}

function decide({ kind, codes }: KindRule, labels: () => string[]): Pick<ReadAnswers, 'kind' | 'looksCoded'> {
  const look = kind ?? kindOfLabels(labels());
  return { kind: look === 'codes' ? codes : look, looksCoded: look === 'codes' };
}

/** The rows that name something known, conflicting ones included, in the file's order. */
function rowsOf({ labels, conflicts }: LabelTable): LabelTable['labels'] {
  if (conflicts.length === 0) return labels;
  const conflicting = conflicts.flatMap(({ node, rows }) => rows.map((row) => ({ ...row, node })));
  return [...labels, ...conflicting].sort((one, other) => one.row - other.row);
}

/** A name that fits a measurement and a node alike is in doubt once other rows are plainly about nodes. */
function requireOneMeaning(file: InputFile, rows: LabelTable['labels'], names: SubjectNames): void {
  const doubtful = rows.find(({ node }) => names.meaningOf(node).shadowsNode);
  const isBareNode = ({ node }: { node: number }): boolean => {
    const { id, measurement } = names.meaningOf(node);
    return !measurement && id === names.ids[node];
  };
  if (!doubtful || !rows.some(isBareNode)) return;
  const reason = `${quote(doubtful.id)} names both a measurement and a node. Write every node's id as in ${quote(nodeName(doubtful.id))}.`;
  throw new Refusal(file.name, reason, { line: doubtful.line });
}

/** The rows that have no label, but a note or a status. */
function rowsWithoutLabel(
  labels: LabelTable,
  remarks: readonly Remarks[],
  names: SubjectNames,
): Pick<ReadAnswers, 'entries' | 'unknown'> {
  const { table, idColumn } = labels;
  const labelled = new Set([...rowsOf(labels), ...labels.unknown].map(({ row }) => row));
  const matcher = new IdMatcher(names);
  const found: Pick<ReadAnswers, 'entries' | 'unknown'> = { entries: [], unknown: [] };
  remarks.forEach((remark, row) => {
    const [cell, line] = [table.columns[idColumn][row], table.lines[row]];
    if (labelled.has(row) || cell === '' || !(remark.status ?? remark.note)) return;
    const index = matcher.find(cell);
    if (index === undefined) return found.unknown.push({ id: cell, label: '', line });
    const { id, measurement } = names.meaningOf(index);
    found.entries.push({ id, measurement, ...remark, line });
  });
  return found;
}

function tableOptionsOf(options: LabelFileOptions): LabelOptions {
  const table = Object.fromEntries(Object.entries(labelFileKeys).map(([key, own]) => [key, options[own]]));
  return {
    ...table,
    idColumn: options.labelsIdColumn,
    labelColumn: options.labelsColumn,
    spellings: options.labelsSpellings,
  };
}

function ownWayOut({ label, options }: WayOut): WayOut {
  const own = (key: string): string => labelFileKeys[key as keyof typeof labelFileKeys] ?? key;
  return { label, options: Object.fromEntries(Object.entries(options).map(([key, value]) => [own(key), value])) };
}

function withOwnOptions(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  throw new Refusal(error.file, error.reason, { ...error.circumstances, waysOut: error.waysOut.map(ownWayOut) });
}
