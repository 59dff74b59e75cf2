import * as z from 'zod';
import { parameter } from '../parameters';

export const separatorTitles = {
  comma: 'Comma',
  semicolon: 'Semicolon',
  tab: 'Tab',
  bar: 'Vertical bar',
  colons: 'Two colons',
  space: 'Spaces',
} as const;
export type Separator = keyof typeof separatorTitles;

/** An enumeration that Sonde works out from the file while it is unset. */
function guessed<Value extends string>(
  options: Record<Value, string>,
  title: string,
  description: string,
): z.ZodOptional<z.ZodEnum<{ [Key in Value]: Key }>> {
  const values = Object.keys(options) as Value[];
  return parameter(z.enum(values).optional(), { title, description, options, placeholder: 'detected' });
}

function named(title: string, description: string): z.ZodOptional<z.ZodString> {
  return parameter(z.string().min(1).optional(), { title, description, placeholder: 'detected' });
}

type TableShape = {
  separator: ReturnType<typeof guessed<Separator>>;
  encoding: z.ZodOptional<z.ZodString>;
  headerRow: z.ZodOptional<z.ZodNumber>;
  sheet: z.ZodOptional<z.ZodString>;
  decimal: ReturnType<typeof guessed<'point' | 'comma'>>;
  corrections: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodArray<z.ZodString>>>;
};

function tableShape(table: string): TableShape {
  return {
    separator: guessed(separatorTitles, 'Separator', `What stands between the cells of ${table}.`),
    encoding: named('Encoding', `The character encoding of ${table}, such as utf-8, windows-1252 or shift_jis.`),
    headerRow: parameter(z.number().int().min(0).max(200).optional(), {
      title: 'Header row',
      description: `The line of ${table} that names the columns, or 0 if there is none.`,
      placeholder: 'detected',
    }),
    sheet: named('Sheet', `The sheet of a workbook that holds ${table}, by name or number.`),
    decimal: guessed({ point: 'Point (1.5)', comma: 'Comma (1,5)' }, 'Decimal mark', `The decimal mark in ${table}.`),
    corrections: parameter(z.record(z.string().regex(/^\d+$/), z.array(z.string()).min(1)).optional(), {
      title: 'Corrected rows',
      description: `Cells to read in place of some lines of ${table}, such as {"24": ["a", "b", "2"]}.`,
    }),
  };
}

/** These hold for every table that a command reads. */
export const rowRules = z.object({
  skipBadRows: parameter(z.boolean().optional(), {
    title: 'Skip bad rows',
    description: 'Leaves out the rows of a table that cannot be read, and lists them.',
  }),
  belowLimit: parameter(z.enum(['zero', 'half', 'limit']).optional(), {
    title: 'Results below a limit',
    description: 'What a result below the detection limit, such as <0.5, counts as.',
    options: { zero: 'Zero', half: 'Half the limit', limit: 'The limit' },
    placeholder: 'not numbers',
  }),
  keepSentinels: parameter(z.boolean().optional(), {
    title: 'Read -9999 as a number',
    description:
      'Keeps numbers such as -9999 and 1e308, which count as missing where they lie far from all the others.',
  }),
});

/** How to read any table. Whatever is unset is worked out from the file. */
export const tableOptions = rowRules.extend(tableShape('the table'));
export type TableOptions = z.infer<typeof tableOptions>;

const nodeTable = tableShape('the node table');

export const spellingRule = guessed(
  { merge: 'Are one class', keep: 'Are different classes' },
  'Names that differ in case',
  'Whether class names that differ only in case are one class. Unset, words are, and codes such as AABB and aabb are not. Kept apart, NA is a class too.',
);
export type SpellingRule = z.infer<typeof spellingRule>;

function columnList(title: string, description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return parameter(z.array(z.string().min(1)).min(1).optional(), { title, description });
}

/** The roles that one column can have, in a table of edges and in one of nodes. The option `<role>Column` sets each. */
export const edgeRoles = ['source', 'target', 'weight', 'sign', 'time'] as const;
export const nodeRoles = ['id', 'name', 'time', 'latitude', 'longitude', 'x', 'y', 'geometry'] as const;
export type Role = (typeof edgeRoles | typeof nodeRoles)[number];
export const roleTitles: Record<Role, string> = {
  id: 'Id',
  name: 'Name',
  source: 'Source',
  target: 'Target',
  weight: 'Weight',
  sign: 'Sign',
  time: 'Time',
  latitude: 'Latitude',
  longitude: 'Longitude',
  x: 'x',
  y: 'y',
  geometry: 'Geometry',
};

export const importOptions = tableOptions.extend({
  layout: guessed(
    {
      edges: 'One edge a row',
      matrix: 'Adjacency matrix',
      lists: 'A node, then its neighbours',
      points: 'One node a row, no edges',
    },
    'Table layout',
    'What the rows of a table stand for. Nodes without edges are joined to their nearest neighbours.',
  ),
  skipLines: parameter(z.number().int().min(0).max(200).optional(), {
    title: 'Lines to skip',
    description: 'How many lines at the top of the table are titles or counts.',
    placeholder: 'detected',
  }),
  sourceColumn: named('Source column', 'The column where edges start, by name or number.'),
  targetColumn: named('Target column', 'The column where edges end, by name or number.'),
  weightColumn: named('Weight column', 'The column or edge attribute that holds the weights.'),
  signColumn: named(
    'Sign column',
    'The column or edge attribute that rates the target, with negative numbers against it.',
  ),
  timeColumn: named('Time column', 'The column that dates each edge, or each reading at a site.'),
  unusedColumns: columnList('Unused columns', 'Columns of the table to leave out.'),
  weights: guessed(
    {
      strength: 'A strength, used as it is',
      distance: 'A distance d, used as 1 / (1 + d / width)',
      inverse: 'A distance d, used as 1 / d',
      gaussian: 'A distance d, used as exp(−(d / width)²)',
      log: 'A count c, used as ln(1 + c)',
      ignore: 'Nothing: every row counts 1',
    },
    'A weight is',
    'What the weights mean. Sonde needs strengths: the larger, the more alike the two nodes. Unset, a length, time, cost or p-value is a distance.',
  ),
  kernelWidth: parameter(z.number().positive().optional(), {
    title: 'Kernel width',
    description:
      'The distance at which a weight has fallen to a half, or a Gaussian one to 0.37. In kilometres on the globe.',
    placeholder: 'typical distance',
  }),
  negativeWeights: parameter(z.enum(['refuse', 'absolute', 'drop']).default('refuse'), {
    title: 'Negative weights',
    description: 'What to do with a weight below zero.',
    options: { refuse: 'Refuse the file', absolute: 'Use absolute values', drop: 'Drop those edges' },
  }),
  merge: parameter(z.enum(['auto', 'sum', 'mean', 'max']).default('auto'), {
    title: 'Repeated edges',
    description:
      'How rows for one pair of nodes combine. By default repeats add, and of two directions the larger counts.',
    options: { auto: 'Add, then take the larger direction', sum: 'Sum', mean: 'Mean', max: 'Maximum' },
  }),
  largestComponent: parameter(z.boolean().default(false), {
    title: 'Keep only the largest component',
    description: 'Drops every node that is not connected to the largest part of the graph.',
  }),
  neighbours: parameter(z.number().int().min(1).max(100).default(5), {
    title: 'Nearest neighbours',
    description: 'In a table without edges, how many of its nearest nodes each node is joined to.',
  }),
  neighbourColumns: columnList(
    'Distance columns',
    'The columns that say how near nodes are. Unset, the coordinates, or else the long texts or the measurements.',
  ),
  neighbourScale: guessed(
    { raw: 'As they are', standard: 'Divided by their standard deviations' },
    'Distance columns are',
    'Coordinates are used as they are, and other measurements are standardised so that no unit dominates.',
  ),
  idColumn: named('Id column', 'The column of the node table that holds the ids, by name or number.'),
  nameColumn: named('Name column', 'The node attribute to show in place of the id.'),
  latitudeColumn: named(
    'Latitude column',
    'The column of nodes that holds latitudes, in degrees or degrees and minutes.',
  ),
  longitudeColumn: named('Longitude column', 'The column of nodes that holds longitudes.'),
  xColumn: named('x column', 'The column of nodes that holds positions from west to east on a plane.'),
  yColumn: named('y column', 'The column of nodes that holds positions from south to north on a plane.'),
  geometryColumn: named('Geometry column', 'The column of nodes that holds places as WKT, such as POINT (6.1 50.3).'),
  attributeColumns: columnList('Attribute columns', 'Columns of nodes that have no other role, whatever their names.'),
  idSpellings: guessed(
    { merge: 'Are one node', keep: 'Are different nodes' },
    'Ids that differ in case',
    'Whether ids that differ only in case, letter width or a final full stop are one node. Unset, they are not, with a warning.',
  ),
  nodesSeparator: nodeTable.separator,
  nodesEncoding: nodeTable.encoding,
  nodesHeaderRow: nodeTable.headerRow,
  nodesSheet: nodeTable.sheet,
  nodesDecimal: nodeTable.decimal,
  nodesCorrections: nodeTable.corrections,
  nodesTimeColumn: named('Time column', 'The column of the node table that dates each reading at a node.'),
  nodesUnusedColumns: columnList('Unused columns', 'Columns of the node table to leave out.'),
  nodesSpellings: spellingRule,
});
export type ImportOptions = z.infer<typeof importOptions>;

/** The name under which an option applies to the node table, where the graph's own table has one too. */
export const nodeTableKeys = {
  separator: 'nodesSeparator',
  encoding: 'nodesEncoding',
  headerRow: 'nodesHeaderRow',
  sheet: 'nodesSheet',
  decimal: 'nodesDecimal',
  corrections: 'nodesCorrections',
  timeColumn: 'nodesTimeColumn',
  unusedColumns: 'nodesUnusedColumns',
} as const satisfies Partial<Record<keyof ImportOptions, keyof ImportOptions>>;

/** The options that say how one node table is read, and so say nothing about the next. */
export const nodeTableOptions = [
  ...nodeRoles.filter((role) => role !== 'time').map((role) => `${role}Column` as const),
  'attributeColumns',
  'nodesSpellings',
  ...Object.values(nodeTableKeys),
] as const;

/** The options that concern the nodes, and so apply to a graph that is already in a project. */
export function nodeOptions(options: Partial<ImportOptions>): Partial<ImportOptions> {
  const keys: string[] = [...nodeTableOptions, ...Object.keys(rowRules.shape), 'largestComponent'];
  return Object.fromEntries(Object.entries(options).filter(([key]) => keys.includes(key)));
}

/** The options that say what the data mean, and so hold for a newer version however that is saved. */
export function lastingOptions(options: Partial<ImportOptions> = {}): Partial<ImportOptions> {
  const passing: string[] = Object.entries(nodeTableKeys)
    .flat()
    .concat('skipLines')
    .filter((key) => !/sheet|column/i.test(key));
  return Object.fromEntries(Object.entries(options).filter(([key]) => !passing.includes(key)));
}
