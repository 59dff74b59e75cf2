import type * as z from 'zod';
import { formatCount } from '../../../../core/numbers';
import { goals, questionOf, SondeError, type GoalId, type Service } from '../../../../core/contract';
import { labelImportOptions, quote, type Conflict, type ImportResult } from '../../../../core/contract/label';
import { listSome } from '../../../../core/wording';
import type { CommandContext } from '../command';
import type { Output } from '../output';

const LISTED = 20;

export const labelFlags = labelImportOptions;

/**
 * Sets the goal, if one is given, and adds the labels that the flags name, if any. Unknown ids and conflicts stop the
 * command unless a flag says what to do with them, and are listed either way. `codes` is the goal for labels that may
 * be values or the numbers of classes, where nothing else says which.
 */
export async function applyLabels(
  { service, output }: { service: Service; output: Pick<Output, 'warn' | 'note'> },
  flags: z.input<typeof labelFlags> & { keepGoal?: boolean },
  goal?: GoalId,
  codes?: 'values' | 'classes',
): Promise<ImportResult | undefined> {
  if (flags.labels === undefined && flags.labelColumn === undefined) {
    if (goal) await service.project.updateQuestion({ goal });
    return undefined;
  }
  const imported = await service.label.import({ ...flags, goal, codes });
  const [unknown, conflicts] = [describeUnknown(imported), describeConflicts(imported)];
  if (!imported.applied) {
    const faults = [
      unknown && flags.unknown !== 'skip' && `${unknown} Correct the ids, or give --unknown skip.`,
      conflicts && (flags.conflicts ?? 'refuse') === 'refuse' && `${conflicts} ${SETTLE_CONFLICTS}`,
    ];
    throw new SondeError('invalid-input', `${faults.filter(Boolean).join(' ')} No label was added.`);
  }
  imported.warnings.forEach((warning) => output.warn(warning));
  if (unknown) output.warn(`${unknown} Those rows were skipped.`);
  if (conflicts) output.warn(`${conflicts} The ${flags.conflicts === 'keep' ? 'earlier' : 'later'} labels hold.`);
  if (imported.guessed && imported.added > 0) output.note(describeGuess(imported));
  return imported;
}

/** No positive may have been found yet, but its name may as well be mistyped. */
export function warnOfAbsentPositive({ project, output }: Pick<CommandContext, 'project' | 'output'>): void {
  const { goal, positiveClass, answers, classes } = questionOf(project().document);
  if (!goals[goal].search || positiveClass === undefined || answers.some(({ label }) => label === positiveClass))
    return;
  const others = classes.filter((name) => name !== positiveClass);
  if (others.length > 0)
    output.warn(`No label is ${quote(positiveClass)}. The classes are ${listSome(others, LISTED, quote)}.`);
}

const SETTLE_CONFLICTS =
  'Give --conflicts keep for the earlier labels, or --conflicts replace for the later. A second opinion takes --reviewer NAME, and a later reading "sonde round".';

function describeGuess({ goal, looksCoded }: ImportResult): string {
  const look = looksCoded ? 'whole numbers that repeat' : goals[goal].numeric ? 'numbers' : 'names';
  const other = goals[goal].numeric ? 'classes' : 'values';
  const hint = look === 'names' ? '' : ` If they are ${other}, give --goal ${other}.`;
  return `The labels are ${look}, so the goal is taken to be ${goal}.${hint}`;
}

function describeUnknown({ source, unknown }: ImportResult): string | undefined {
  if (unknown.length === 0) return undefined;
  const list = listSome(unknown, LISTED, ({ id, line }) => `${quote(id)}${line ? ` (line ${line})` : ''}`);
  return `${source}: ${formatCount(unknown.length, 'id is', 'ids are')} not in the graph: ${list}.`;
}

function describeConflicts({ source, conflicts }: ImportResult): string | undefined {
  if (conflicts.length === 0) return undefined;
  const describe = ({ id, label, line, earlier, earlierLine }: Conflict): string =>
    `${quote(id)} is ${quote(String(label))}${line ? ` on line ${line}` : ''} but ${quote(String(earlier))} ` +
    (earlierLine ? `on line ${earlierLine}` : 'already');
  return `${source}: ${formatCount(conflicts.length, 'label conflicts', 'labels conflict')}: ${listSome(conflicts, LISTED, describe)}.`;
}
