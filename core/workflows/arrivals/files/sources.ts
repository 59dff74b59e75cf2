import type { TrainingData } from '../../../attachment/data';
import { guessColumns, usefulAttributes } from '../../../attachment/graph/columns';
import { fromArrivals, fromNodeTable } from '../../../attachment/graph/training-set';
import { buildRatings } from '../../../attachment/ratings/table';
import { range } from '../../../attachment/arrays';
import { AttributeEncoder } from '../../../attachment/encoding';
import { formatCount } from '../../../numbers';
import { SondeError } from '../../../errors';
import { attributeText, findAttribute, idTable, requireAttribute, type Network } from '../../../graph/network';
import { describeSentinels, findSentinels } from '../../../sentinels';
import type { Monitor } from '../../../monitor';
import type { ModelSource } from '../../../project/arrivals';
import type { SourceFile } from '../../../project/data';
import type { InputFile } from '../../../formats/bytes';
import { rowRules, type TableOptions } from '../../../formats/options';
import { describeNotice, quoteSome, type Notice } from '../../../formats/report';
import { readArrivals } from './arrivals';
import { readItems } from './items';
import { readRatings } from './ratings';

/** What is unset is guessed. An empty `time` means that there is none. */
export interface ColumnChoice {
  readonly value?: string;
  readonly time?: string;
  readonly attributes?: readonly string[];
}

export type IdentifiedFile = InputFile & { readonly identity: SourceFile };

export interface TrainingSet {
  readonly data: TrainingData;
  readonly source: ModelSource;
}

export function nodeTableSet(network: Network, typed: ColumnChoice, split: number): TrainingSet {
  const choice = asSpelled(network, typed);
  const guess = guessColumns(network, choice.value);
  const value = required(guess.value);
  const time = (choice.time ?? guess.time) || undefined;
  const attributes = choice.attributes?.filter(Boolean) ?? usefulAttributes(network, [value, time]);
  const data = fromNodeTable(network, { value, time, attributes }, split);
  const set = described(data, { kind: 'nodes', value, time, files: [] }, []);
  const times = time === undefined ? undefined : requireAttribute(network, time);
  const undated = times ? data.ids.filter((id) => attributeText(times, idTable(network).get(id)!) === '') : [];
  if (undated.length > 0) set.source.notes.push(`Taken to have come last, for want of a time: ${quoteSome(undated)}.`);
  return set;
}

export async function arrivalsSet(
  network: Network,
  file: IdentifiedFile,
  typed: ColumnChoice,
  options: TableOptions = {},
): Promise<TrainingSet> {
  const choice = asSpelled(network, typed);
  const around = { ids: network.ids, attributes: network.attributes, value: choice.value };
  const list = await readArrivals(file, around, {
    ...rowRules.parse(options),
    decimal: options.decimal,
    corrections: options.corrections,
  });
  const namesake = findAttribute(network, list.valueHeading ?? '')?.name;
  const value = required(choice.value ?? namesake ?? guessColumns(network).value);
  const useful = usefulAttributes(network, [value]);
  const attributes = choice.attributes?.filter(Boolean) ?? list.attributes.filter((name) => useful.includes(name));
  const set = described(
    fromArrivals(network, { value, attributes }, list.arrivals),
    { kind: 'arrivals', value, files: [file.identity] },
    list.notices,
  );
  const unmeasured = list.arrivals.filter((arrival) => arrival.value === undefined).map(({ id }) => id);
  if (unmeasured.length > 0) {
    set.source.notes.push(
      `${file.name}: Left out ${formatCount(unmeasured.length, 'arrival')} without a value: ${quoteSome(unmeasured, 3)}.`,
    );
  }
  return set;
}

export async function ratingsSet(
  files: { ratings: IdentifiedFile; items?: IdentifiedFile },
  { attributes }: ColumnChoice,
  monitor: Monitor,
  options: TableOptions = {},
): Promise<TrainingSet> {
  monitor.progress('Reading ratings', 0);
  const { list, notices } = await readRatings(files.ratings, options, monitor);
  const about =
    files.items &&
    (await readItems(files.items, list.items, {
      ...rowRules.parse(options),
      encoding: options.encoding,
      decimal: options.decimal,
    }));
  const all = buildRatings(list, about?.items);
  const absent = attributes?.find((name) => name !== '' && all.attributes.every((own) => own.name !== name));
  if (absent) {
    const present =
      quoteSome(
        all.attributes.map(({ name }) => name),
        12,
      ) || 'none';
    throw new SondeError('invalid-input', `The items have no attribute "${absent}". They have ${present}.`);
  }
  const data = { ...all, attributes: all.attributes.filter(({ name }) => attributes?.includes(name) ?? true) };
  const identities = [files.ratings, files.items].flatMap((file) => (file ? [file.identity] : []));
  return described(data, { kind: 'ratings', value: 'rating', files: identities }, [
    ...notices,
    ...(about?.notices ?? []),
  ]);
}

/** The columns as the node table spells them. */
function asSpelled(network: Network, { value, time, attributes }: ColumnChoice): ColumnChoice {
  const spelled = (name: string): string => name && requireAttribute(network, name).name;
  return { value: value && spelled(value), time: time && spelled(time), attributes: attributes?.map(spelled) };
}

function required(value: string | undefined): string {
  if (value !== undefined) return value;
  const wayOut = 'Join a node table that has one, or name the column (--value)';
  throw new SondeError(
    'invalid-input',
    `The nodes have no numeric column that looks like a value to predict. ${wayOut}.`,
  );
}

function described(
  data: TrainingData,
  origin: Omit<ModelSource, 'attributes' | 'notes'>,
  notices: Notice[],
): TrainingSet {
  const { columns } = new AttributeEncoder(data.attributes, range(0, data.attributes[0]?.values.length ?? 0));
  const attributes = data.attributes.map(({ name }, k) => {
    const { categories } = columns[k];
    return categories ? { name, categories: [...categories.keys()].filter(Boolean).sort() } : { name };
  });
  const notes = notices.map((notice) => describeNotice(notice));
  // They were kept on purpose, or an earlier release read the table.
  const sentinels = findSentinels(data.kind === 'graph' ? data.values : []);
  if (sentinels.size > 0)
    notes.push(
      `In "${origin.value}", ${describeSentinels(sentinels)}. To have that read as missing, import the table again.`,
    );
  return { data, source: { ...origin, attributes, notes } };
}
