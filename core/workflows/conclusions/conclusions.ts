import { goals } from '../../goals';
import type { Estimates } from '../../goals/estimates';
import type { Network } from '../../graph/network';
import { auditProgress } from '../../project/audits';
import { conclusionOptions } from '../../project/conclusion-options';
import type { Question } from '../../project/question';
import { frameOf } from './frame';
import { scoreOf, type AuditScore } from './scores';
import { searchOf, type Search } from './search';
import { totalsOf, type Totals } from './totals';

export interface AuditResult {
  readonly time: number;
  readonly seed?: number;
  /** How many answers the audited estimates rested on. */
  readonly basis: number;
  /** How many nodes were drawn, how many of them count, how many were passed over among those, and how many wait. */
  readonly size: number;
  readonly checked: number;
  readonly passed: number;
  readonly open: number;
  /** The question is no longer about the nodes that it was drawn from, so it gives no totals. */
  readonly outdated: boolean;
  readonly score?: AuditScore;
}

/** "How many in all?" and "May I stop?", as the window, the command line and the report all answer them. */
export interface Conclusions extends Totals {
  /** How many nodes the question is about, and how many of them have no answer. */
  readonly nodes: number;
  readonly unanswered: number;
  /** What the values are of, if they are values. */
  readonly measure?: { readonly quantity?: string; readonly unit?: string };
  /** Oldest first. */
  readonly audits: AuditResult[];
  readonly search?: Search;
}

export function conclude(question: Question, network: Network, estimates: Estimates): Conclusions {
  const { numeric, search } = goals[question.goal];
  const { positiveClass, answers, label } = question;
  const options = conclusionOptions.parse(label.conclusions ?? {});
  const frame = frameOf(question, network, estimates);
  const audits = label.audits?.map((audit) => ({ ...audit, ...auditProgress(audit, answers) })) ?? [];
  const digest = audits.length > 0 && frame.digest();
  const usable = audits.filter(({ scope, checked }) => scope === digest && checked.length > 0);
  return {
    ...totalsOf(frame, usable, estimates.used, search),
    nodes: frame.size,
    unanswered: frame.unanswered.length,
    measure: numeric ? { quantity: options.quantity || undefined, unit: options.unit || undefined } : undefined,
    audits: audits.map((audit) => ({
      time: audit.time,
      seed: audit.seed,
      basis: audit.basis,
      size: audit.stoppedOf ?? audit.nodes.length,
      checked: audit.checked.length,
      passed: audit.reached.length - audit.checked.length,
      open: audit.open.length,
      outdated: audit.scope !== digest,
      score: scoreOf(audit, frame.tally),
    })),
    search: search && positiveClass !== undefined ? searchOf(question, frame, positiveClass, options) : undefined,
  };
}
