import { isComparisonStale } from '../../project/staleness';
import { notice, paragraph, present, type Block, type Entry, type KeyFigure } from '../blocks';
import { isPursued, type Material } from '../material';
import { ESTIMATED_PLAN, STALE_PLAN } from '../picks';
import { againstChance } from './against-chance';
import { arrivalsAnswers, arrivalsFigures, arrivalsInBrief, staleModelNotice } from './arrivals';
import { howFarToTrust } from './how-far-to-trust';
import { keyFigures } from './key-figures';
import { whatToCheck } from './what-to-check';
import { whatWasFound } from './what-was-found';

/** Page one: the question answered in plain sentences, for a reader who goes no further. */
export function summary(material: Material): Block[] {
  const model = material.document.arrivals.models.at(-1);
  if (isPursued(material.question)) {
    const entries: Entry[] = [
      ['What to check', whatToCheck(material)],
      ['What was found', whatWasFound(material)],
      ['How far to trust it', howFarToTrust(material)],
      ['Against chance', againstChance(material)],
    ];
    if (model) entries.push(['New arrivals', arrivalsInBrief(material, model)]);
    return page(keyFigures(material), entries, warningsOf(material));
  }
  if (model) {
    return page(arrivalsFigures(model), arrivalsAnswers(material, model), present([staleModelNotice(material, model)]));
  }
  return [
    { kind: 'key-figures', figures: keyFigures(material) },
    paragraph(
      'No checks have been planned or answered, and no model has been trained. This report only describes the network.',
    ),
  ];
}

function page(figures: readonly KeyFigure[], entries: readonly Entry[], warnings: readonly Block[]): Block[] {
  return [{ kind: 'key-figures', figures }, ...warnings, { kind: 'answers', entries }];
}

function warningsOf({ planning, estimates, document, question }: Material): Block[] {
  const { comparison } = question.evaluate;
  const staleComparison = comparison && isComparisonStale(document, question, comparison);
  return present([
    estimates?.check.verdict === 'not-predictive' && notice('Unreliable', estimates.check.summary),
    planning?.stale && notice('Stale', STALE_PLAN),
    staleComparison &&
      notice('Stale', 'The comparison of methods predates a change of its inputs, so this page does not use it.'),
    planning?.plan.exact === false && notice('Estimated', ESTIMATED_PLAN),
  ]);
}
