import { strToU8, zipSync } from 'fflate';
import { importNetwork } from '../../../core/formats/import';
import { Refusal } from '../../../core/formats/problems';
import { describeNotice } from '../../../core/formats/report';
import { edgesOf } from '../../../core/graph/graph';

export const fileOf = (content, name = 'graph.csv') => ({
  name,
  bytes: typeof content === 'string' ? strToU8(content) : content,
});

/** Each edge as "a-b:weight", with its ends in alphabetical order. */
export function edgeTexts({ ids, graph }) {
  const { sources, targets, weights } = edgesOf(graph);
  return Array.from(
    weights,
    (weight, edge) => `${[ids[sources[edge]], ids[targets[edge]]].sort().join('-')}:${Number(weight.toPrecision(10))}`,
  ).sort();
}

export async function read(content, { name, nodes, ...options }: Record<string, unknown> = {}) {
  const { network, report } = await importNetwork({
    graph: fileOf(content, name as string),
    nodes: nodes === undefined ? undefined : fileOf(nodes, 'nodes.csv'),
    options,
  });
  const attribute = (wanted) =>
    Array.from<unknown>(network.attributes.find(({ name }) => name === wanted)?.values ?? []);
  const notices = report.notices.map((notice) => describeNotice(notice)).join('\n');
  return { ...network, network, report, edges: edgeTexts(network).join(' '), notices, attribute };
}

export async function refusalOf(reading: Promise<unknown>): Promise<Refusal> {
  const outcome = await reading.catch((error) => error);
  if (outcome instanceof Refusal) return outcome;
  throw outcome instanceof Error ? outcome : new Error(`The file was read: ${JSON.stringify(outcome.edges ?? '')}`);
}

/** The least that counts as an Excel workbook. Each sheet is a list of rows; null leaves a cell out, and `{ xml }` spells one. */
export function workbook(sheets: Record<string, unknown[][]>, merged: Record<string, string[]> = {}) {
  const main = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const cell = (value, place) =>
    value === null
      ? ''
      : value.xml
        ? `<c r="${place}"${value.xml}</c>`
        : typeof value === 'number'
          ? `<c r="${place}"><v>${value}</v></c>`
          : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (values, at) =>
    `<row r="${at + 1}">${values.map((value, column) => cell(value, `${'ABCDEFGH'[column]}${at + 1}`)).join('')}</row>`;
  const names = Object.keys(sheets);
  const parts = {
    'xl/workbook.xml': `<workbook xmlns="${main}" xmlns:r="${relations}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Type="${relations}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet xmlns="${main}"><sheetData>${sheets[name].map((values, at) => (values.length > 0 ? row(values, at) : '')).join('')}</sheetData><mergeCells>${(merged[name] ?? []).map((area) => `<mergeCell ref="${area}"/>`).join('')}</mergeCells></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
