import { isComparisonStale } from '../../project/staleness';
import { describeFinding, describeLearningCurve, describeStopping } from '../../workflows/conclusions/wording';
import { describeEstimates } from '../../workflows/label/findings';
import { isEmpty, notice, paragraph, present, sentences, strong, type Block, type Entry, type Text } from '../blocks';
import { isPursued, type Material } from '../material';
import { ESTIMATED_PLAN, STALE_PLAN } from '../picks';
import { withCurlyQuotes, withMinus } from '../wording';
import { againstChance } from './against-chance';
import { arrivalsAnswers, arrivalsFigures, arrivalsInBrief, staleModelNotice } from './arrivals';
import { howFarToTrust } from './how-far-to-trust';
import { keyFigures } from './key-figures';
import { nextChecks, whatToCheck } from './what-to-check';
import { whatItRestsOn } from './what-it-rests-on';
import { whatWasFound } from './what-was-found';

/** Page one: the question answered in plain sentences, for a reader who goes no further. */
export function summary(material: Material): Block[] {
  const model = material.document.arrivals.models.at(-1);
  if (isPursued(material.question)) {
    const finding = material.conclusions && describeFinding(material.conclusions, strong);
    const lead = finding?.map((part) => (typeof part === 'string' ? withMinus(part) : part));
    const entries: [string, Text | undefined][] = [
      ['What was found', whatWasFound(material)],
      ['What it rests on', whatItRestsOn(material)],
      ['How far to trust it', howFarToTrust(material)],
      ['Against chance', againstChance(material)],
      [finding ? 'What next' : 'The plan', whatNext(material, !!finding)],
      ['New arrivals', model && arrivalsInBrief(material, model)],
    ];
    return [
      { kind: 'lead', text: lead ?? nextChecks(material) },
      { kind: 'key-figures', figures: keyFigures(material) },
      ...warningsOf(material),
      {
        kind: 'answers',
        entries: entries.filter((entry): entry is [string, Text] => !!entry[1] && !isEmpty(entry[1])),
      },
    ];
  }
  if (model) {
    const entries: readonly Entry[] = arrivalsAnswers(material, model);
    return present([
      { kind: 'key-figures', figures: arrivalsFigures(model) },
      staleModelNotice(material, model),
      { kind: 'answers', entries },
    ]);
  }
  return [
    { kind: 'key-figures', figures: keyFigures(material) },
    paragraph(
      'No checks have been planned or answered, and no model has been trained. This report only describes the data.',
    ),
  ];
}

/** Without a finding, the next checks lead the page instead. */
function whatNext(material: Material, withChecks: boolean): Text {
  const { conclusions, learningCurve } = material;
  return sentences(
    conclusions?.search && describeStopping(conclusions.search),
    withChecks && nextChecks(material),
    whatToCheck(material),
    learningCurve && describeLearningCurve(learningCurve, conclusions!),
  );
}

function warningsOf({ planning, estimates, document, question }: Material): Block[] {
  const { comparison } = question.evaluate;
  const staleComparison = comparison && isComparisonStale(document, question, comparison);
  const cautions = estimates ? describeEstimates(question, estimates).filter(({ warning }) => warning) : [];
  const [verdict, copies] = ['verdict', 'copies'].map((wanted) => cautions.find(({ topic }) => topic === wanted));
  return present([
    verdict && notice('Unreliable', verdict.text),
    copies && notice('Caution', withCurlyQuotes(copies.text)),
    planning?.stale && notice('Stale', STALE_PLAN),
    staleComparison &&
      notice('Stale', 'The comparison of methods predates a change of its inputs, so this page does not use it.'),
    planning?.plan.exact === false && notice('Estimated', ESTIMATED_PLAN),
  ]);
}
