import { degreeChart } from '../../charts/degrees';
import { formatCount, formatPercent } from '../../numbers';
import { importOptions } from '../../formats/options';
import { describeLines, type Notice } from '../../formats/report';
import { tieAttributes } from '../../formats/ties';
import type { Construction } from '../../graph/network';
import type { GraphSummary } from '../../graph/summary';
import { strandedLabels, type ImportRecord } from '../../project/data';
import { modelSettingsOf } from '../../workflows/attributes';
import { factList, figure, heading, notice, paragraph, table, type Block, type Entry, type Optional } from '../blocks';
import { chartPicture } from '../pictures';
import { defineSection } from '../section';
import { optionTitle } from '../settings-table';
import { inSentence, inTable, listOf, nodes, number, quoted, withCurlyQuotes } from '../wording';

export const data = defineSection({
  id: 'data',
  title: 'The data',
  description: 'The size and shape of the network, and what the import changed.',
  write({ graph, network, document, question }) {
    const { source } = document.data;
    const stranded = strandedLabels([question], network).map(({ id }) => id);
    const made = network.ties ? tieAttributes(network.ties, graph.nodes).map(({ name }) => name) : [];
    const columns = network.attributes.map(({ name }) => name).filter((name) => !made.includes(name));
    const [fewest, most] = [graph.degrees[0][0], graph.degrees.at(-1)![0]];
    const meaning =
      source &&
      optionTitle(importOptions.shape.weights, source.report.weightMeaning ?? source.options.weights ?? 'strength');
    const skipped = noticeTable('The rows that were left out of the answers.', question.label.skippedRows ?? []);
    const unused =
      stranded.length > 0 &&
      notice(
        'Unused answers',
        `The graph no longer has these nodes, so their answers play no part: ${listOf(stranded, 10)}.`,
      );
    const used = [
      network.coordinates?.columns,
      network.construction?.columns,
      modelSettingsOf(question, network).attributes,
    ].flat();
    const byUse = {
      'Columns that the model uses': columns.filter((name) => used.includes(name)),
      'Columns that are not used': columns.filter((name) => !used.includes(name)),
    };
    // A model for arrivals has columns of its own, which its section names.
    const known = Object.entries(document.arrivals.models.length > 0 ? { 'Known of each node': columns } : byUse).map(
      ([title, names]): Optional<Entry> => names.length > 0 && [title, listOf(names, 12)],
    );
    if (network.construction) {
      return {
        blocks: [
          paragraph(
            `The table has ${formatCount(graph.nodes, 'row')}, one for each node, and no links.`,
            source && describeFiles(source),
            describeConstruction(network.construction),
          ),
          factList(known),
          ...(source ? importChanges(source, false, graph) : []),
          skipped,
          unused,
        ],
      };
    }
    return {
      blocks: [
        paragraph(
          `The network has ${nodes(graph.nodes)} and ${formatCount(graph.edges, 'link')}.`,
          !source &&
            document.arrivals.models.some((model) => model.source.kind === 'ratings') &&
            'Its nodes are items, linked where users rate them alike.',
          describeParts(graph),
          source && describeFiles(source),
        ),
        factList([
          [
            'Links at a node',
            fewest === most
              ? number(most)
              : `${number((2 * graph.edges) / graph.nodes)} on average, from ${number(fewest)} to ${number(most)}`,
          ],
          graph.weightRange && ['Link weights', describeWeights(graph.weightRange, graph.totalWeight)],
          source?.report.weight && ['Weights taken from', `The column ${quoted(source.report.weight)}. ${meaning}`],
          ...known,
          made.length > 0 && ['Counted by Sonde from the links', listOf(made, 12)],
        ]),
        fewest < most &&
          figure(
            'How many nodes have how many neighbours.',
            chartPicture((theme) => degreeChart(graph.degrees, theme), 130),
          ),
        ...(source ? importChanges(source, source.report.listedEdges > graph.edges, graph) : []),
        skipped,
        unused,
      ],
    };
  },
});

function describeConstruction({ measure, columns, neighbours }: Construction): string {
  const nearness =
    measure === 'globe' ? 'on the globe' : `in ${measure === 'text' ? 'the words of ' : ''}${listOf(columns, 6)}`;
  return `For its own use, Sonde joined each node to the ${number(neighbours)} that are nearest to it ${nearness}.`;
}

function describeParts({ components, largestComponent, isolated, nodes: size }: GraphSummary): string {
  if (components === 1) return 'It is connected: every node can be reached from every other.';
  const alone = isolated > 0 ? `, and ${formatCount(isolated, 'node has', 'nodes have')} no link at all` : '';
  return (
    `It falls into ${number(components)} separate parts. The largest holds ${nodes(largestComponent)} ` +
    `(${formatPercent(largestComponent / size)})${alone}.`
  );
}

function describeWeights([least, greatest]: readonly number[], total: number): string {
  if (least === greatest) return `All ${number(least)}`;
  return `From ${number(least)} to ${number(greatest)}, and ${number(total, 6)} in all`;
}

function describeFiles({ graph, nodes: joined }: ImportRecord): string {
  return `It was read from ${inSentence(graph.name)}${joined ? `, with the node table ${inSentence(joined.name)}` : ''}.`;
}

function importChanges({ report }: ImportRecord, changed: boolean, graph: GraphSummary): Optional<Block>[] {
  const { listedEdges, notices, mergeRule, directed } = report;
  return [
    heading('What the import changed'),
    paragraph(
      changed &&
        `The file lists ${formatCount(listedEdges, 'link')}, which became ${number(graph.edges)}. ${mergeRule}`,
      !changed && notices.length === 0 && 'Nothing was merged or dropped.',
      directed && 'Links are taken to run both ways, whichever way the file gives them.',
    ),
    noticeTable('What was merged, dropped or assumed in reading the files.', notices),
  ];
}

function noticeTable(caption: string, notices: readonly Notice[]): Optional<Block> {
  return (
    notices.length > 0 &&
    table(caption, notices, [
      { title: 'File', cell: ({ file }) => inTable(file) },
      { title: 'Where', cell: (each) => (each.lines.length > 0 ? describeLines(each) : undefined) },
      {
        title: 'What happened',
        cell: ({ level, text }) => withCurlyQuotes(level === 'warning' ? `Warning: ${text}` : text),
      },
    ])
  );
}
