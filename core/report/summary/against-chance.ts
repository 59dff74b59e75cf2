import type { Batch } from '../../audit/recall';
import { goals } from '../../goals';
import { sum } from '../../linalg/vectors';
import { formatPercent } from '../../numbers';
import type { SavedComparison } from '../../project/evaluate';
import { isComparisonStale } from '../../project/staleness';
import type { Search } from '../../workflows/conclusions/search';
import { baselineMethod, describeWinner, finalChecks, leadingMethod } from '../../workflows/evaluate/wording';
import { sentences, strong, type Optional, type Text } from '../blocks';
import type { ReachByChance } from '../chance';
import type { Material, Topic } from '../material';
import { checks, number } from '../wording';

/** Only what was tried or counted. What the model expects of random picks is in the section on the error. */
export function againstChance(material: Material): Text {
  const { planning, conclusions } = material;
  const trial = trialAgainstChance(material);
  const chance = planning?.chance;
  const search = conclusions?.search;
  return sentences(
    trial && describeTrial(trial, material.question.label.conclusions?.unit),
    !trial && !conclusions && chance?.kind === 'reach' && describeReachByChance(chance),
    search && describeHitRates(search),
    !trial &&
      !conclusions &&
      chance?.kind !== 'reach' &&
      'The plan has not been tried against random picks; that needs the true answers of more nodes.',
  );
}

/** The saved comparison, if it is up to date and sets a method against random picks. */
export function trialAgainstChance({ document, question }: Topic): SavedComparison | undefined {
  const { comparison } = question.evaluate;
  if (!comparison || isComparisonStale(document, question, comparison)) return undefined;
  const baseline = baselineMethod(comparison);
  return baseline && baseline !== leadingMethod(comparison) ? comparison : undefined;
}

function describeTrial(trial: SavedComparison, unit?: string): string {
  const setting = `${checks(finalChecks(leadingMethod(trial)))} where the truth is known`;
  return `The method was tried with ${setting}, and scored by ${goals[trial.goal].score.title.replace(/^./, (letter) => letter.toLowerCase())}. ${describeWinner(trial, unit)}`;
}

function describeReachByChance({ links, planned, shares }: ReachByChance): Text {
  return [
    strong(formatPercent(planned)),
    ` of the nodes lie within ${links === 1 ? 'one link' : `${number(links)} links`} of a planned check, against `,
    strong(formatPercent(sum(shares) / shares.length)),
    ` for as many random checks (the mean of ${shares.length} draws; the luckiest gave ${formatPercent(Math.max(...shares))}).`,
    ' That measures reach. What it gains in right answers can be told only where the truth is known.',
  ];
}

/** An audit's checks are random picks that were really made. */
function describeHitRates({ searched, audited }: Search): Optional<Text> {
  if (audited.checks === 0 || searched.checks === 0) return undefined;
  const rate = ({ hits, checks }: Batch): Text => strong(formatPercent(hits / checks));
  return [
    'The search found a positive in ',
    rate(searched),
    ' of its checks, and random ones did in ',
    rate(audited),
    '.',
  ];
}
