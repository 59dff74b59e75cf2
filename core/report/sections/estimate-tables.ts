import { formatPercent } from '../../numbers';
import { likelyClasses } from '../../inference/ranking';
import { uncertaintyOf, type ClassResult, type ValueResult } from '../../goals/estimates';
import { foldable, table, type Block, type Table, type ColumnOf, type Optional } from '../blocks';
import type { Material } from '../material';
import { chanceOfPositive, estimatedNodes, leadingNodes } from '../estimated-nodes';
import { columnFormat, givenName, inTable, number, quoted, titleIn } from '../wording';

/** Up to this many unchecked nodes are all listed. Of more, the most notable are. */
const MOST_LISTED_WHOLE = 60;
const NOTABLE = 10;
const ALL_IN_CSV = 'The CSV export of the estimates has them all.';

function nodeColumns({ network }: Material): ColumnOf<number>[] {
  const name = (node: number): string | undefined => {
    const given = givenName(network, node);
    return given && inTable(given);
  };
  return [
    { title: 'Node', cell: (node) => inTable(network.ids[node]) },
    { title: 'Name', cell: name },
  ];
}

export function valueTables(material: Material, result: ValueResult): Block[] {
  const { mean, deviation, lower, upper, chanceAbove, scaleKnown } = result;
  const unit = material.conclusions?.measure?.unit;
  const open = estimatedNodes(material, { unanswered: true });
  const listed = (caption: string, count: number, score: (node: number) => number): Block => {
    const rows = leadingNodes(open, count, score);
    // Two digits of the uncertainty say how many decimals of the estimate mean anything.
    const format = columnFormat(
      rows.map((node) => (scaleKnown ? deviation : mean)[node]),
      scaleKnown ? 2 : 4,
    );
    return table(caption, rows, [
      ...nodeColumns(material),
      { title: titleIn('Estimate', unit), numeric: true, cell: (node) => format(mean[node]) },
      scaleKnown && { title: 'Standard deviation', numeric: true, cell: (node) => format(deviation[node]) },
      scaleKnown && {
        title: '90% interval',
        numeric: true,
        cell: (node) => `${format(lower[node])} to ${format(upper[node])}`,
      },
      scaleKnown &&
        chanceAbove && {
          title: `Chance above ${number(material.question.label.conclusions!.above, 6)}`,
          numeric: true,
          cell: (node) => formatPercent(chanceAbove[node]),
        },
    ]);
  };
  if (open.length === 0) return [];
  if (open.length <= MOST_LISTED_WHOLE) {
    return [listed('The unchecked nodes, highest estimate first.', open.length, (node) => mean[node])];
  }
  return [
    listed(
      `The ${NOTABLE} highest estimates among ${number(open.length)} unchecked nodes. ${ALL_IN_CSV}`,
      NOTABLE,
      (node) => mean[node],
    ),
    listed(`The ${NOTABLE} lowest estimates.`, NOTABLE, (node) => -mean[node]),
    // On a scale of logarithms, those are the highest ones again.
    ...(result.logarithmic
      ? []
      : [listed(`The ${NOTABLE} least certain estimates.`, NOTABLE, (node) => deviation[node])]),
  ];
}

export function classTables(material: Material, result: ClassResult): Optional<Block>[] {
  const open = estimatedNodes(material, { unanswered: true });
  const list =
    open.length > 0 && (material.conclusions?.search ? likeliestPositives : leastCertain)(material, open, result);
  return [list && foldable(list)];
}

function likeliestPositives(material: Material, open: Int32Array): Optional<Table> {
  const chanceOf = chanceOfPositive(material);
  if (!chanceOf) return undefined;
  return table(
    `The unchecked nodes likeliest to be of the class ${quoted(material.conclusions!.search!.name)}.`,
    leadingNodes(open, 2 * NOTABLE, chanceOf),
    [
      { title: 'Rank', cell: (_, at) => number(at + 1) },
      ...nodeColumns(material),
      { title: 'Probability', numeric: true, cell: (node) => formatPercent(chanceOf(node)) },
    ],
  );
}

function leastCertain(material: Material, open: Int32Array, result: ClassResult): Table {
  const { predicted, confidence, classes } = result;
  const whole = open.length <= MOST_LISTED_WHOLE;
  const runnerUp = (node: number): string | undefined => {
    const second = likelyClasses(result, node).at(1);
    return second && `${inTable(classes[second.label])} (${formatPercent(second.probability)})`;
  };
  const caption = whole
    ? 'The unchecked nodes, least certain first.'
    : `The ${2 * NOTABLE} least certain of ${number(open.length)} unchecked nodes. ${ALL_IN_CSV}`;
  return table(
    caption,
    leadingNodes(open, whole ? open.length : 2 * NOTABLE, (node) => uncertaintyOf(result, node)),
    [
      ...nodeColumns(material),
      { title: 'Estimate', cell: (node) => inTable(classes[predicted[node]]) },
      { title: 'Probability', numeric: true, cell: (node) => formatPercent(confidence[node]) },
      classes.length > 2 && { title: 'Next likeliest', cell: runnerUp },
    ],
  );
}
