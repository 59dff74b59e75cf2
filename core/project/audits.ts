import crc32 from 'crc-32';
import type { Answer, AnswerLabel } from './answers';

export interface DrawnNode {
  id: string;
  /** Its estimate at the draw, if it had one. */
  predicted?: AnswerLabel;
  /** Its odds of being drawn, where those differed between nodes. Their mean is 1. */
  odds?: number;
  /** What the model expected of it, by the place in the audit's `expected`. Zeros are left out. */
  expected?: [place: number, value: number][];
}

/** What the model expected of one quantity over all the nodes that were drawn from. */
export interface Expectation {
  /** The key of the quantity, which for a class is its name. */
  key: string;
  total: number;
  highest: number;
}

/** Nodes drawn at random, with what was expected of them before any of them had an answer. */
export interface Audit {
  /** Milliseconds since 1970. */
  time: number;
  seed?: number;
  /** How many answers the estimates rested on. */
  basis: number;
  /** How many nodes the sample was drawn from. */
  population: number;
  /** A digest of the nodes that the question was about. The audit gives totals only while they are the same. */
  scope?: string;
  /** Those of them that had an answer already. */
  known: string[];
  expected: Expectation[];
  /** In random order, so that any first few are a random sample too. */
  nodes: DrawnNode[];
  /** How many were drawn, if it was stopped. `nodes` then ends where it had got to. */
  stoppedOf?: number;
}

const digests = new WeakMap<readonly string[], string>();

/** The same for the same ids, in whatever order. */
export function scopeDigest(ids: readonly string[]): string {
  if (!digests.has(ids)) digests.set(ids, `${ids.length}:${ids.reduce((total, id) => total + crc32.str(id), 0)}`);
  return digests.get(ids)!;
}

export interface AuditProgress {
  /** The part of the sample that has been worked through, and the answers among it. */
  reached: DrawnNode[];
  checked: (DrawnNode & { label: AnswerLabel })[];
  /** The ids still to be asked for, in order. */
  open: string[];
}

/**
 * A drawn node may get its answer from a search while the audit waits, and those answers are no random sample. So only
 * the longest start of the sample counts of which this share has been dealt with.
 */
const LEAST_RESPONSE = 0.75;

export function auditProgress({ nodes, stoppedOf }: Audit, answers: readonly Answer[]): AuditProgress {
  const drawn = new Set(nodes.map(({ id }) => id));
  const given = new Map(answers.filter(({ id }) => drawn.has(id)).map(({ id, label }) => [id, label]));
  let [dealtWith, end] = [0, 0];
  nodes.forEach(({ id }, at) => {
    if (given.has(id) && ++dealtWith >= LEAST_RESPONSE * (at + 1)) end = at + 1;
  });
  const reached = nodes.slice(0, end);
  return {
    reached,
    checked: reached.flatMap((node) =>
      given.get(node.id) === undefined ? [] : { ...node, label: given.get(node.id)! },
    ),
    open: stoppedOf ? [] : [...drawn].filter((id) => !given.has(id)),
  };
}

interface Audited {
  answers: readonly Answer[];
  label: { audits?: readonly Audit[] };
}

/** The ids that the latest audit still asks for. */
export function openAuditNodes({ answers, label }: Audited): string[] {
  const latest = label.audits?.at(-1);
  return latest ? auditProgress(latest, answers).open : [];
}

/** The ids that any audit has drawn. */
export function auditedIds({ label }: Pick<Audited, 'label'>): Set<string> {
  return new Set(label.audits?.flatMap(({ nodes }) => nodes.map(({ id }) => id)));
}

/** The audits with the latest one ended where it has got to, so that no later answer can count towards it. */
export function withAuditStopped({ answers, label: { audits = [] } }: Audited): Audit[] {
  const latest = audits.at(-1);
  if (!latest) return [];
  const { reached, open } = auditProgress(latest, answers);
  if (open.length === 0) return [...audits];
  const earlier = audits.slice(0, -1);
  const waiting = new Set(open);
  const nodes = reached.filter(({ id }) => !waiting.has(id));
  return nodes.length > 0 ? [...earlier, { ...latest, nodes, stoppedOf: latest.nodes.length }] : earlier;
}

export function renameInAudits(drafts: Audit[], from: string, to: string): void {
  for (const { nodes, expected } of drafts) {
    for (const node of nodes) if (node.predicted === from) node.predicted = to;
    for (const expectation of expected) if (expectation.key === from) expectation.key = to;
  }
}
