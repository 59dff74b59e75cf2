import { goals } from '../../goals';
import { auditAccuracy, auditError, type Audit } from '../../inference/audit';
import type { Question } from '../../project/question';

export interface AuditProgress {
  size: number;
  /** The ids still to be asked for, in order. Empty once the audit is finished or stopped. */
  open: string[];
  /** Skipped, or cannot be checked. The score is unbiased only if these are like the rest. */
  passed: number;
  /** The accuracy or root mean square error, once a node has its answer. */
  score?: Audit;
}

/** Scores the estimates as they stood at the draw, so no audited answer has a say in its own prediction. */
export function auditProgress({ goal, answers, label: { audit } }: Question): AuditProgress | undefined {
  if (!audit) return undefined;
  const drawn = new Set(audit.nodes.map(({ id }) => id));
  const given = new Map(answers.filter(({ id }) => drawn.has(id)).map(({ id, label }) => [id, label]));
  const outcomes = audit.nodes.flatMap(({ id, predicted }) => {
    const actual = given.get(id);
    if (actual === undefined) return [];
    if (goals[goal].numeric) return { predicted: Number(predicted), actual: Number(actual) };
    return { predicted: 1, actual: Number(actual === predicted) };
  });
  return {
    size: drawn.size,
    open: audit.stopped ? [] : [...drawn].filter((id) => !given.has(id)),
    passed: given.size - outcomes.length,
    score: (goals[goal].numeric ? auditError : auditAccuracy)(outcomes, audit.population),
  };
}
