import type { CustomSeriesOption, LineSeriesOption } from 'echarts';
import { formatNumber } from '../numbers';
import {
  baseOption,
  categoryAxis,
  categoryColour,
  logAxis,
  valueAxis,
  type ChartOption,
  type ChartTheme,
} from './theme';

export interface Convergence {
  readonly trace: readonly number[];
  readonly traced: 'cost' | 'bound';
  /** How many steps lie between two points of the trace. */
  readonly stride?: number;
  /** Unknown while training runs. */
  readonly cost?: number;
}

/** Algorithm 1's cost at each step, or the dual solver's lower bound as it climbs to the cost that was reached. */
export function convergenceChart({ trace, traced, stride = 1, cost }: Convergence, theme: ChartTheme): ChartOption {
  if (traced === 'cost') return costChart(trace, stride, theme);
  let best = -Infinity;
  const bounds = trace.map((bound, price) => [price + 1, (best = Math.max(best, bound))]);
  const series: LineSeriesOption[] = [{ type: 'line', name: 'Lower bound', data: bounds, color: theme.accent }];
  if (cost !== undefined) {
    const data = [1, trace.length].map((price) => [price, cost]);
    series.push({
      type: 'line',
      name: 'Cost reached',
      data,
      color: theme.pick,
      symbol: 'none',
      lineStyle: { type: 'dashed', width: 1.5 },
    });
  }
  return {
    ...baseOption(theme, { legend: true }),
    xAxis: { ...valueAxis(theme, 'Prices tried'), min: 1, max: Math.max(2, trace.length), minInterval: 1 },
    yAxis: { ...valueAxis(theme, 'Cost'), scale: true, splitNumber: 3 },
    series,
  };
}

/** On a logarithmic scale where the cost falls by more than a factor of ten. */
function costChart(trace: readonly number[], stride: number, theme: ChartTheme): ChartOption {
  const logarithmic = trace[0] > 10 * trace.at(-1)! && trace.every((cost) => cost > 0);
  const data = trace.map((cost, point) => [point * stride, cost]);
  return {
    ...baseOption(theme),
    xAxis: { ...valueAxis(theme, 'Step'), minInterval: 1 },
    yAxis: logarithmic ? logAxis(theme, 'Cost') : { ...valueAxis(theme, 'Cost'), scale: true },
    series: [{ type: 'line', name: 'Cost', data, color: theme.accent, showSymbol: false, sampling: 'lttb' }],
  };
}

export interface Violins {
  readonly density: { readonly measure: string; readonly groups: readonly string[] };
  readonly counts: { readonly users?: number };
  readonly violins: readonly {
    readonly method: string;
    readonly title: string;
    readonly group: number;
    readonly quartiles: readonly number[];
    readonly outline: readonly (readonly number[])[];
  }[];
}

/** The share of a group's width that its violins fill. */
const VIOLIN_BAND = 0.86;

/** The spread of each method's errors from sparse data to dense, with the median and the middle half marked. */
export function violinChart({ density, counts, violins }: Violins, theme: ChartTheme): ChartOption {
  const methods = [...new Set(violins.map(({ method }) => method))];
  const colours = [theme.accent, theme.neutral, ...[1, 3, 0, 5].map((category) => categoryColour(theme, category))];
  const series = methods.map((method, slot): CustomSeriesOption => {
    const own = violins.filter((violin) => violin.method === method);
    const colour = colours[slot % colours.length];
    return {
      type: 'custom',
      name: own[0].title,
      color: colour,
      data: own.map(({ group, quartiles, outline }) => [group, quartiles[1], outline.at(-1)![0]]),
      encode: { x: 0, y: [1, 2], tooltip: 1 },
      renderItem({ dataIndex }, api) {
        const { group, quartiles, outline } = own[dataIndex];
        const width = ((api.size!([1, 0]) as number[])[0] * VIOLIN_BAND) / methods.length;
        const x = api.coord([group, 0])[0] + (slot - (methods.length - 1) / 2) * width;
        const y = (error: number): number => api.coord([group, error])[1];
        const side = (sign: number): number[][] =>
          outline.map(([error, bulk]) => [x + sign * bulk * width * 0.46, y(error)]);
        const [low, middle, high] = quartiles.map(y);
        return {
          type: 'group',
          children: [
            {
              type: 'polygon',
              shape: { points: [...side(1), ...side(-1).reverse()] },
              style: { fill: colour, stroke: colour, opacity: 0.55 },
            },
            { type: 'line', shape: { x1: x, y1: low, x2: x, y2: high }, style: { stroke: theme.text, lineWidth: 1.5 } },
            {
              type: 'circle',
              shape: { cx: x, cy: middle, r: 2.2 },
              style: { fill: theme.background, stroke: theme.text },
            },
          ],
        };
      },
    };
  });
  const base = baseOption(theme, { legend: true });
  return {
    ...base,
    grid: { ...base.grid, top: 48 },
    xAxis: categoryAxis(theme, density.groups, density.measure),
    yAxis: { ...valueAxis(theme, counts.users ? "A user's MAE" : 'Absolute error'), min: 0 },
    series,
  };
}

export interface Estimate {
  readonly value: number;
  readonly interval: readonly number[] | null;
  readonly mean: number;
  readonly median: number;
}

/** A prediction and its interval, above the plain mean and median. */
export function intervalChart({ value, interval, mean, median }: Estimate, theme: ChartTheme): ChartOption {
  const base = baseOption(theme);
  const rows = ['Prediction', 'Plain mean', 'Plain median'];
  const label = { show: true, distance: 3, color: theme.text, fontSize: theme.fontSize } as const;
  return {
    ...base,
    grid: { ...base.grid, right: 36 },
    tooltip: { show: false },
    xAxis: { ...valueAxis(theme), scale: true, splitNumber: 4 },
    yAxis: { ...categoryAxis(theme, rows), inverse: true },
    series: [
      {
        type: 'line',
        data: (interval ?? []).map((end) => [end, 0]),
        symbol: 'none',
        lineStyle: { color: theme.accent, width: 7, opacity: 0.35, cap: 'round' },
      },
      {
        type: 'scatter',
        z: 3,
        data: [value, mean, median].map((at, row) => ({
          value: [at, row],
          symbolSize: row === 0 ? 11 : 7,
          itemStyle: { color: row === 0 ? theme.accent : theme.neutral, opacity: 1 },
          label: { ...label, position: row === 0 ? 'top' : 'right', formatter: () => formatNumber(at) },
        })),
      },
    ],
  };
}
