import { SondeError } from '../../errors';
import type { Network } from '../../graph/network';
import { joinWords } from '../report';

/** The formats of a table, by extension. Some need its rows to be nodes, or nodes that have places. */
export const tableFormats = {
  csv: { title: 'CSV' },
  xlsx: { title: 'Excel workbook' },
  tsv: { title: 'TSV' },
  json: { title: 'JSON' },
  geojson: { title: 'GeoJSON', needs: 'coordinates' },
  graphml: { title: 'GraphML', needs: 'graph' },
} as const satisfies Record<string, { title: string; needs?: keyof Network }>;
export type TableFormat = keyof typeof tableFormats;

/** The formats that a table can take, given the network if its rows are nodes. */
export function tableFormatsFor(network?: Network): TableFormat[] {
  return (Object.keys(tableFormats) as TableFormat[]).filter((extension) => {
    const format = tableFormats[extension];
    return !('needs' in format) || network?.[format.needs] !== undefined;
  });
}

const fileFormats = { project: 'sonde', report: 'pdf', chart: 'svg' };

/** What a command writes: a file of one format, any table, or a table whose rows are nodes. */
export const outputKinds = ['project', 'report', 'chart', 'table', 'nodes'] as const;
export type OutputKind = (typeof outputKinds)[number];

export function formatsOf(kind: OutputKind, network?: Network): string[] {
  if (kind === 'table' || kind === 'nodes') return tableFormatsFor(kind === 'nodes' ? network : undefined);
  return [fileFormats[kind]];
}

/**
 * Which of the formats a file's name asks for. A name that asks for none, such as /dev/stdout, gets the first, and
 * picks.txt gets CSV.
 */
export function formatOf<Format extends string>(path: string, formats: readonly Format[]): Format {
  const extension = /[^/\\]\.([a-z][a-z\d]{0,7})$/i.exec(path)?.[1].toLowerCase() ?? formats[0];
  const format = formats.find((other) => other === extension || (other === 'csv' && extension === 'txt'));
  if (format) return format;
  const lacksPlaces = extension === 'geojson' && formats.some((other) => other === 'graphml');
  const cause = lacksPlaces ? 'the nodes have no coordinates' : `Sonde does not write this as .${extension}`;
  const endings = joinWords(
    formats.map((other) => `.${other}`),
    'or',
  );
  throw new SondeError('invalid-input', `Cannot write ${path}: ${cause}. Give it a name that ends in ${endings}.`);
}
