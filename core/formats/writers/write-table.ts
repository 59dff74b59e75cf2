import { formatOf, tableFormatsFor, type TableFormat } from './formats';
import type { OutputTable } from './table';

/** Each writer and its libraries are loaded only for a file that needs them. */
const writers: Record<TableFormat, (table: OutputTable) => Promise<Uint8Array>> = {
  csv: async ({ header, rows }) => (await import('../csv-writer')).writeCsv(header, rows),
  tsv: async ({ header, rows }) => (await import('../csv-writer')).writeCsv(header, rows, '\t'),
  xlsx: async (table) => (await import('./workbook')).writeWorkbook(table),
  json: async (table) => (await import('./json')).writeJson(table),
  geojson: async (table) => (await import('./geojson')).writeGeoJson(table),
  graphml: async (table) => (await import('../graphml-writer')).writeTableAsGraphml(table),
};

/** The table in the format that the file's name asks for, or a refusal. */
export async function writeTable(path: string, table: OutputTable): Promise<Uint8Array> {
  return writers[formatOf(path, tableFormatsFor(table.network))](table);
}
