import { formatCount, formatNumber } from '../../numbers';
import { quote, quoteSome } from '../../formats/report';
import { idTable, type Network } from '../../graph/network';
import { strandedLabels, type Provenance, type StrandedLabel } from '../../project/data';
import type { ProjectDocument } from '../../project/document';

/** A label whose node has another id in the newer version, as a row has when rows are added above it. */
export interface MovedLabel extends StrandedLabel {
  to: string;
}

/** What an update does to a project. */
export interface Changes {
  nodesAdded: string[];
  nodesRemoved: string[];
  columnsAdded: string[];
  columnsRemoved: string[];
  /** Admitted nodes that the files do not have, and that stay. */
  arrivalsKept: number;
  /** Labels that stay with their ids. */
  kept: number;
  moved: MovedLabel[];
  /** Under the ids that they have afterwards. */
  stranded: StrandedLabel[];
  /** The questions whose prior matrix does not fit the new nodes. */
  priorsRemoved: string[];
  /** The file has most of the project's nodes, and the project most of the file's. */
  related: boolean;
}

export function changesOf(
  { questions }: ProjectDocument,
  before: Network,
  update: { network: Network; provenance: Provenance; renamed: ReadonlyMap<string, string>; overlap: number },
): Changes {
  const { network, provenance, renamed, overlap } = update;
  const rename = (id: string): string => renamed.get(id) ?? id;
  const remains = (id: string): boolean => idTable(network).has(rename(id));
  const earlierIds = new Set(before.ids.map(rename));
  const nodesAdded = network.ids.filter((id) => !earlierIds.has(id));
  const nodesRemoved = before.ids.filter((id) => !remains(id));
  const lacking = (one: Network, other: Network): string[] =>
    one.attributes.map(({ name }) => name).filter((name) => !other.attributes.some((column) => column.name === name));

  const placed = strandedLabels(questions, { ids: [] }).filter(({ id }) => remains(id));
  const moved = placed.flatMap((label) => (renamed.has(label.id) ? [{ ...label, to: rename(label.id) }] : []));
  const answers = questions.map(({ name, answers }) => ({
    name,
    answers: answers.map((answer) => ({ ...answer, id: rename(answer.id) })),
  }));
  const sameNodes = nodesAdded.length + nodesRemoved.length === 0;
  return {
    nodesAdded,
    nodesRemoved,
    columnsAdded: lacking(network, before),
    columnsRemoved: lacking(before, network),
    arrivalsKept: network.ids.length - provenance.fileNodes,
    kept: placed.length - moved.length,
    moved,
    stranded: strandedLabels(answers, network, provenance.absent),
    priorsRemoved: questions.filter(({ priorMatrix }) => priorMatrix && !sameNodes).map(({ name }) => name),
    related: overlap >= 0.5,
  };
}

/** The changes as the window and the command line both list them. */
export function describeChanges(changes: Changes): [subject: string, text: string][] {
  const { nodesAdded, nodesRemoved, columnsAdded, columnsRemoved, arrivalsKept, kept, moved, stranded } = changes;
  const some = (names: string[]): string =>
    names.length === 0 ? 'none' : `${formatNumber(names.length)} (${quoteSome(names)})`;
  const lines: ([string, string] | false)[] = [
    ['Nodes added', some(nodesAdded)],
    ['Nodes removed', some(nodesRemoved)],
    columnsAdded.length > 0 && ['Columns added', some(columnsAdded)],
    columnsRemoved.length > 0 && ['Columns removed', some(columnsRemoved)],
    arrivalsKept > 0 && ['Arrivals kept', formatNumber(arrivalsKept)],
    [
      'Answers',
      `${formatNumber(kept)} kept, ${formatNumber(moved.length)} moved, ${formatNumber(stranded.length)} stranded`,
    ],
  ];
  return lines.filter((line) => line !== false);
}

export function warnOfChanges({ stranded, priorsRemoved, related }: Changes): string[] {
  const gone = quoteSome([...new Set(stranded.map(({ id }) => id))], 20);
  return [
    ...(related ? [] : ['The file and the project have few nodes in common, so it may be another graph.']),
    ...priorsRemoved.map(
      (name) => `The prior matrix of ${quote(name)} does not fit the new nodes, and is removed. Load it again.`,
    ),
    ...(stranded.length > 0
      ? [
          `The new graph lacks the nodes of ${formatCount(stranded.length, 'label')}: ${gone}. They are kept in case the nodes return.`,
        ]
      : []),
  ];
}
