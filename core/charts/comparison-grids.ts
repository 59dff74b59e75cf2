import { formatCount, formatNumber, formatPercent } from '../numbers';
import { baseOption, categoryAxis, rampColour, type ChartOption, type ChartTheme } from './theme';

/** The characters that a cell needs for its number. */
const NUMBER_WIDTH = 4;

interface ShareGrid {
  readonly names: readonly string[];
  /** From 0 to 1, by row and column. */
  readonly shares: readonly (readonly number[])[];
  /** How many characters fit along the bottom before the names have to slant. */
  readonly room: number;
  readonly rowTitle?: string;
  readonly columnTitle?: string;
  text(row: number, column: number): string;
  explain(row: number, column: number): string;
}

/** Counts by true class (row) and estimated class (column), shaded by their share of the row. */
export function confusionChart(
  { classes, confusion }: { classes: readonly string[]; confusion: readonly (readonly number[])[] },
  theme: ChartTheme,
): ChartOption {
  const shares = confusion.map((row) => {
    const total = row.reduce((sum, count) => sum + count, 0);
    return row.map((count) => count / (total || 1));
  });
  return shareGrid(theme, {
    names: classes,
    shares,
    room: 40,
    rowTitle: 'True class',
    columnTitle: 'Estimated class',
    text: (row, column) => (confusion[row][column] < 0.5 ? '' : formatNumber(Math.round(confusion[row][column]))),
    explain: (row, column) =>
      `${formatCount(Math.round(confusion[row][column]), 'node')} (${formatPercent(shares[row][column])}) ` +
      `of ${classes[row]}\nestimated as ${classes[column]}`,
  });
}

/** The share of picks that each pair of methods has in common. */
export function overlapChart(
  { titles, shares }: { titles: readonly string[]; shares: readonly (readonly number[])[] },
  theme: ChartTheme,
): ChartOption {
  return shareGrid(theme, {
    // "Graph shift operator (GSO)" is known by its initials.
    names: titles.map((title) => /\((\w+)\)$/.exec(title)?.[1] ?? title),
    room: 80,
    shares,
    text: (row, column) => `${Math.round(100 * shares[row][column])}%`,
    explain: (row, column) => `${titles[row]} and\n${titles[column]}:\n${formatPercent(shares[row][column])} in common`,
  });
}

function shareGrid(theme: ChartTheme, grid: ShareGrid): ChartOption {
  const { names, shares } = grid;
  const base = baseOption(theme);
  const ramp = [rampColour([theme.background, theme.accent], 0.05), theme.accent];
  const crowded = names.length * Math.max(...names.map((name) => name.length)) > grid.room;
  const [across, down] = [grid.columnTitle, grid.rowTitle].map((title) => {
    const axis = categoryAxis(theme, names, title);
    const interval = names.length <= 20 ? 0 : ('auto' as const);
    const axisLabel = { ...axis.axisLabel, interval, hideOverlap: false, width: 96, overflow: 'truncate' as const };
    return { ...axis, axisLabel, axisLine: { show: false } };
  });
  const cells = shares.flatMap((line, row) =>
    line.map((share, column) => ({
      value: [column, row, share],
      label: { color: share > 0.6 ? theme.background : theme.text },
    })),
  );
  const ofCell = (describe: ShareGrid['text']) => (cell: unknown) => {
    const [column, row] = (cell as { value: number[] }).value;
    return describe(row, column);
  };
  return {
    ...base,
    grid: { ...base.grid, top: 4, right: 4 },
    tooltip: { ...base.tooltip, trigger: 'item', formatter: ofCell(grid.explain) },
    xAxis: {
      ...across,
      axisLabel: { ...across.axisLabel, rotate: crowded && names.some(({ length }) => length > 2) ? 40 : 0 },
    },
    yAxis: { ...down, inverse: true },
    visualMap: { show: false, min: 0, max: 1, inRange: { color: ramp } },
    series: {
      type: 'heatmap',
      data: cells,
      progressive: 0,
      itemStyle: { borderColor: theme.background, borderWidth: names.length > 20 ? 0 : 2 },
      label: { show: names.length * NUMBER_WIDTH <= grid.room, fontSize: theme.fontSize, formatter: ofCell(grid.text) },
    },
  };
}
