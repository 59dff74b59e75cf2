import { extensionOf, opening, startsWithBytes, type InputFile } from '../bytes';
import type { GraphFormat } from './format';

const table: GraphFormat = {
  title: 'Table',
  extensions: ['csv', 'tsv', 'txt', 'tab', 'dat', 'edges', 'edgelist', 'adjlist', 'ncol'],
  load: () => import('./table'),
};
const workbook: GraphFormat = { ...table, title: 'Excel workbook', extensions: ['xlsx', 'xlsm'] };

// prettier-ignore
const graphFormats: readonly GraphFormat[] = [
  { title: 'GEXF', extensions: ['gexf'], signature: /^\s*(<[?!][^]*)?<(\w+:)?gexf[\s>]/, load: () => import('./gexf') },
  { title: 'GraphML', extensions: ['graphml', 'graphmlz', 'xml'], signature: /^\s*<(\?xml|!--|!DOCTYPE graphml|(\w+:)?graphml)/, load: () => import('./graphml') },
  { title: 'Matrix Market', extensions: ['mtx', 'mm'], signature: /^\s*%+MatrixMarket/i, load: () => import('./matrix-market') },
  { title: 'JSON', extensions: ['json', 'cyjs', 'geojson'], signature: /^\s*(\{\s*["}]|\[\s*[{[])/, load: () => import('./json') },
  { title: 'GML', extensions: ['gml'], signature: /^[ \t]*graph\s*\[/m, load: () => import('./gml') },
  { title: 'Pajek', extensions: ['net', 'paj'], signature: /^[ \t]*\*vertices[ \t]+\d/im, load: () => import('./pajek') },
  { title: 'UCINET DL', extensions: ['dl'], signature: /^\s*dl[\s,]+(n[rcm]?[\s=]+\d|format\b)/i, load: () => import('./ucinet') },
  { title: 'EPANET', extensions: ['inp'], signature: /^[ \t]*\[(title|junctions)\][ \t]*[;\r\n]/im, load: () => import('./epanet') },
  { title: 'SIF', extensions: ['sif'], load: () => import('./sif') },
  workbook,
  table,
];

/** By content first: files are often misnamed. */
export function findFormat(file: InputFile): GraphFormat {
  if (startsWithBytes(file.bytes, 'PK\x03\x04')) return workbook;
  const start = opening(file.bytes);
  return (
    graphFormats.find(({ signature }) => signature?.test(start)) ??
    graphFormats.find((format) => format !== workbook && format.extensions.includes(extensionOf(file))) ??
    table
  );
}
