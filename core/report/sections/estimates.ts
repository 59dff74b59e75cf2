import { formatPercent } from '../../numbers';
import { idTable } from '../../graph/network';
import { strandedAnswers, type Answer } from '../../project/answers';
import { auditedIds } from '../../project/audits';
import { describeReviews, isDisputed } from '../../project/labelling/reviews';
import type { Estimates, Suspect } from '../../goals/estimates';
import { describeAnswers, describeEstimates } from '../../workflows/label/findings';
import { foldable, heading, notice, paragraph, table, type Block, type Chapter, type Optional } from '../blocks';
import { givenAnswers, type Material } from '../material';
import { nameById } from '../picks';
import { defineSection } from '../section';
import { answerText, inTable, number, titleIn, withCurlyQuotes } from '../wording';
import { classTables, valueTables } from './estimate-tables';

const MOST_SUSPECTS = 25;
const MOST_ANSWERS = 1000;

export const estimates = defineSection({
  id: 'estimates',
  title: 'Estimates',
  description: 'What the answers say about the other nodes, answers that look wrong, and the answers themselves.',
  lacks: ({ question }) => givenAnswers(question).length === 0 && 'Answer some checks first.',
  write(material) {
    const result = material.estimates;
    if (!result) return { blocks: [paragraph('The graph no longer has any of the nodes that were answered.')] };
    const findings = [
      ...describeAnswers(material.question, idTable(material.network)),
      ...describeEstimates(material.question, result),
    ]
      .filter(({ topic }) => topic !== 'suspects')
      .map((finding) => ({ ...finding, text: withCurlyQuotes(finding.text) }));
    const { suspects, verdict } = result.check;
    const isTested = verdict !== 'too-few' && verdict !== 'not-predictive' && !material.conclusions?.search;
    return {
      estimated: !result.exact,
      blocks: [
        paragraph(
          ...findings.filter(({ warning, topic }) => !warning && topic !== 'reliance').map(({ text }) => text),
          isTested && suspects.length === 0 && 'No answer is contradicted by the others.',
        ),
        paragraph(findings.find(({ topic }) => topic === 'reliance')?.text),
        ...findings
          .filter(({ warning }) => warning)
          .map(({ topic, text }) => notice(topic === 'exact' ? 'Estimated' : 'Caution', text)),
        ...(result.kind === 'values' ? valueTables(material, result) : classTables(material, result)),
        ...doubtful(material, result),
      ],
      appendix: answerList(material),
    };
  },
});

function doubtful(material: Material, { check: { suspects }, kind }: Estimates): Optional<Block>[] {
  if (suspects.length === 0) return [];
  const numeric = kind === 'values';
  const caption =
    suspects.length > MOST_SUSPECTS
      ? `The ${MOST_SUSPECTS} most doubtful of ${number(suspects.length)} doubtful answers.`
      : 'Doubtful answers, most doubtful first.';
  const suggestion = ({ predicted }: Suspect): string =>
    typeof predicted === 'number' ? number(predicted, 4) : inTable(predicted);
  return [
    heading('Answers that look wrong'),
    paragraph(
      'Each answer was left out in turn and predicted from the rest. These differ sharply from that prediction.',
      'They may be mistakes, or true exceptions; the estimates use them as given.',
    ),
    table(caption, suspects.slice(0, MOST_SUSPECTS), [
      { title: 'Checked', cell: ({ id, measurement }) => inTable(measurement ? id : nameById(material, id)) },
      { title: 'Answer', numeric, cell: ({ label }) => answerText(label) },
      { title: 'The others suggest', numeric, cell: suggestion },
      numeric
        ? { title: 'Standard deviations off', numeric, cell: ({ strength }) => Math.abs(strength).toFixed(1) }
        : { title: 'With probability', numeric: true, cell: ({ strength }) => formatPercent(strength) },
    ]),
  ];
}

function answerList(material: Material): Chapter {
  const answers = givenAnswers(material.question);
  const caption =
    answers.length > MOST_ANSWERS
      ? `The first ${number(MOST_ANSWERS)} of ${number(answers.length)} answers. Their CSV export has them all.`
      : 'The answers, in the order in which they were given.';
  const name = ({ id }: Answer): string | undefined => {
    const given = nameById(material, id);
    return given === id ? undefined : inTable(given);
  };
  const stranded = new Set(strandedAnswers(material.question, idTable(material.network)));
  const standing = (answer: Answer): string => {
    if (stranded.has(answer)) return 'Stranded: not used';
    if (isDisputed(answer)) return `Not settled (${describeReviews(answer.reviews!)})`;
    return answer.reviews?.some(({ label }) => label !== answer.label) ? 'Settled' : '';
  };
  const drawn = auditedIds(material.question);
  const noted = answers.some(({ note }) => note);
  const list = table(caption, answers.slice(0, MOST_ANSWERS), [
    { title: 'No.', cell: (_, at) => number(at + 1) },
    { title: 'Checked', cell: ({ id }) => inTable(id) },
    { title: 'Name', cell: name },
    { title: titleIn('Answer', material.conclusions?.measure?.unit), cell: ({ label }) => answerText(label!) },
    drawn.size > 0 && { title: 'Audit', cell: ({ id }) => (drawn.has(id) ? 'Drawn' : '') },
    answers.some(({ reviewer }) => reviewer) && { title: 'By', cell: ({ reviewer = '' }) => inTable(reviewer) },
    answers.some(standing) && { title: 'Standing', cell: (answer) => inTable(standing(answer)) },
    noted && { title: 'Note', cell: ({ note = '' }) => inTable(note) },
  ]);
  return { title: 'The answers', blocks: [foldable(list)] };
}
