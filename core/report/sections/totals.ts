import { searchCurveChart } from '../../charts/search-curve';
import { formatNumber, formatPercent } from '../../numbers';
import type { Conclusions } from '../../workflows/conclusions/conclusions';
import type { Search } from '../../workflows/conclusions/search';
import {
  describeAudit,
  describeBasis,
  describeLearningCurve,
  describePrecision,
  describeSearch,
  describeStopping,
  suggestedSize,
  totalRows,
} from '../../workflows/conclusions/wording';
import { figure, heading, notice, paragraph, table, type Block, type Optional } from '../blocks';
import { givenAnswers } from '../material';
import { chartPicture } from '../pictures';
import { defineSection } from '../section';
import { inTable, nodes, withMinus } from '../wording';

const MOST_ROWS = 50;

export const totals = defineSection({
  id: 'totals',
  title: 'Totals and stopping',
  description: 'How many there are in all, the audits behind that, and whether checking may stop.',
  lacks: ({ question }) => givenAnswers(question).length === 0 && 'Answer some checks first.',
  write({ conclusions, learningCurve }) {
    if (!conclusions) return { blocks: [paragraph('The graph no longer has any of the nodes that were answered.')] };
    const { audits, search, precision } = conclusions;
    return {
      blocks: [
        ...totalTable(conclusions),
        audits.length > 0 && heading(audits.length > 1 ? 'The audits' : 'The audit'),
        ...audits.map((audit) =>
          paragraph(describeAudit(audit, conclusions), audit.seed !== undefined && `Its seed was ${audit.seed}.`),
        ),
        (search || learningCurve || precision?.open) && heading('May checking stop?'),
        ...(search ? stopping(search) : []),
        paragraph(
          learningCurve && describeLearningCurve(learningCurve, conclusions),
          describePrecision(conclusions, suggestedSize(precision)),
        ),
      ],
    };
  },
});

function totalTable(conclusions: Conclusions): Optional<Block>[] {
  const rows = totalRows(conclusions);
  if (rows.length === 0) return [paragraph('The answers give no totals yet.')];
  const opinion = rows[0].total.basis === 'model';
  const cut = rows.length > MOST_ROWS ? ` Only the ${MOST_ROWS} largest of ${rows.length} classes are shown.` : '';
  return [
    opinion ? notice('Not audited', describeBasis(conclusions)!) : paragraph(describeBasis(conclusions)),
    table(
      `Totals over the ${nodes(conclusions.nodes)}${opinion ? ', in the model’s opinion' : ''}.${cut}`,
      rows.slice(0, MOST_ROWS),
      [
        { title: conclusions.measure ? 'Quantity' : 'Class', cell: ({ title }) => inTable(title) },
        { title: 'Estimate', numeric: true, cell: ({ estimate }) => withMinus(estimate) },
        { title: '95% interval', numeric: true, cell: ({ interval }) => withMinus(interval) },
        { title: 'Share', numeric: true, cell: ({ share }) => share },
        { title: '95% interval', numeric: true, cell: ({ shareInterval }) => shareInterval },
      ],
    ),
  ];
}

function stopping(search: Search): Optional<Block>[] {
  const { curve, pValue, level, unchecked, searched, audited } = search;
  return [
    paragraph(describeSearch(search), describeStopping(search)),
    curve.length > 1 &&
      figure(
        'Positives found against the search’s own checks, starting from those that were given or that an audit found.',
        chartPicture((theme) => searchCurveChart(curve, theme), 170),
      ),
    searched.checks + audited.checks > 0 &&
      unchecked > 0 &&
      paragraph(
        'The test is that of Callaghan and Müller-Hansen (Systematic Reviews, 2020).',
        `If the wanted recall had been missed, so few hits in the latest checks would have a chance of ${formatPercent(pValue)}.`,
        `It passes below ${formatNumber(100 * level, 2)}%, a level that allows for looking after every check.`,
      ),
  ];
}
