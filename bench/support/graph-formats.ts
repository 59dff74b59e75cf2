// One list of edges as a file of each format that Sonde reads. Node k is named `s${k}` where the format has names.
import { gzipSync, strToU8, zipSync } from 'fflate';

export interface Links {
  readonly size: number;
  readonly rows: readonly (readonly [source: number, target: number, weight: number])[];
}

const nodes = ({ size }: Links, line: (node: number) => string, separator = '\n'): string =>
  Array.from({ length: size }, (_, node) => line(node)).join(separator);

const edges = ({ rows }: Links, line: (...row: Links['rows'][number]) => string, separator = '\n'): string =>
  rows.map((row) => line(...row)).join(separator);

const csv = (links: Links): string => `source,target,weight\n${edges(links, (a, b, w) => `s${a},s${b},${w}`)}\n`;

/** With shared strings, as Excel writes text. */
function xlsx(links: Links): Uint8Array {
  const [main, relations] = ['spreadsheetml/2006/main', 'officeDocument/2006/relationships'].map(
    (path) => `http://schemas.openxmlformats.org/${path}`,
  );
  const strings = ['source', 'target', 'weight'].map((name) => `<si><t>${name}</t></si>`).join('');
  const rows = [[0, 1, 2], ...links.rows.map(([a, b, w]) => [a + 3, b + 3, w])].map((cells, at) => {
    const cell = (value: number, column: number): string =>
      `<c r="${'ABC'[column]}${at + 1}"${column < 2 || at === 0 ? ' t="s"' : ''}><v>${value}</v></c>`;
    return `<row r="${at + 1}">${cells.map(cell).join('')}</row>`;
  });
  const parts = {
    'xl/workbook.xml': `<workbook xmlns="${main}" xmlns:r="${relations}"><sheets><sheet name="Edges" sheetId="1" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="b" Type="${relations}/sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
    'xl/sharedStrings.xml': `<sst xmlns="${main}">${strings}${nodes(links, (node) => `<si><t>s${node}</t></si>`, '')}</sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${main}"><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });
}

/** By file extension. */
export const graphFormats: Record<string, (links: Links) => string | Uint8Array> = {
  csv,
  'csv.gz': (links) => gzipSync(strToU8(csv(links)), { level: 1 }),
  txt: (links) => edges(links, (a, b, w) => `s${a} s${b} ${w}`),
  xlsx,
  graphml: (links) => `<graphml><key id="w" for="edge" attr.name="weight" attr.type="double"/><graph>
${nodes(links, (node) => `<node id="s${node}"/>`)}
${edges(links, (a, b, w) => `<edge source="s${a}" target="s${b}"><data key="w">${w}</data></edge>`)}
</graph></graphml>`,
  gexf: (links) => `<gexf><graph>
<nodes>${nodes(links, (node) => `<node id="s${node}"/>`)}</nodes>
<edges>${edges(links, (a, b, w) => `<edge source="s${a}" target="s${b}" weight="${w}"/>`)}</edges>
</graph></gexf>`,
  gml: (links) => `graph [
${nodes(links, (node) => `node [ id ${node} label "s${node}" ]`)}
${edges(links, (a, b, w) => `edge [ source ${a} target ${b} weight ${w} ]`)}
]`,
  net: (links) => `*Vertices ${links.size}
${nodes(links, (node) => `${node + 1} "s${node}"`)}
*Arcs
${edges(links, (a, b, w) => `${a + 1} ${b + 1} ${w}`)}`,
  mtx: (links) => `%%MatrixMarket matrix coordinate real general
${links.size} ${links.size} ${links.rows.length}
${edges(links, (a, b, w) => `${a + 1} ${b + 1} ${w}`)}`,
  sif: (links) => edges(links, (a, b) => `s${a}\tnear\ts${b}`),
  dl: (links) => `DL n=${links.size} format=edgelist1
labels embedded
data:
${edges(links, (a, b, w) => `s${a} s${b} ${w}`)}`,
  inp: (links) => `[JUNCTIONS]
${nodes(links, (node) => `s${node} ${node % 90} 1`)}
[PIPES]
${edges(links, (a, b, w) => `p${a}-${b} s${a} s${b} ${100 * w} 200 130 0 Open`)}
[END]`,
  json: (links) => `{"nodes": [${nodes(links, (node) => `{"id": "s${node}"}`, ',\n')}],
"links": [${edges(links, (a, b, w) => `{"source": "s${a}", "target": "s${b}", "weight": ${w}}`, ',\n')}]}`,
};
