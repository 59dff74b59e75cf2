import { baseOption, categoryColour, valueAxis, type ChartOption, type ChartTheme } from './theme';

export interface ErrorCurve {
  name: string;
  /** The expected error after 0, 1, 2… picks. */
  errors: readonly (number | undefined)[];
  /** Only there to be compared with, as random picks are. */
  baseline?: boolean;
}

export interface ErrorCurves {
  curves: readonly ErrorCurve[];
  /** No plan of the last size has a lower error. */
  bound?: number;
  target?: number;
  /** The number of picks to mark on the first curve. */
  marked?: number;
  /** Holds the axis still while picks arrive. */
  budget?: number;
}

const DASHES = ['solid', 'dashed', 'dotted'] as const;
const LEGEND_LINE = 22;
const LONGEST_NAME = 24;

/** Names that begin alike tend to differ at the end, so the middle goes. */
function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME
    ? `${letters.slice(0, LONGEST_NAME - 11).join('')}…${letters.slice(-10).join('')}`
    : name;
}

/** Expected error against the number of checks, for one plan or several. */
export function errorCurveChart(data: ErrorCurves, theme: ChartTheme): ChartOption {
  const { curves, bound, target, marked, budget } = data;
  const plans = curves.filter(({ baseline }) => !baseline).length;
  const levels = [
    // Beside a target, the two lines nearly meet.
    { name: 'no plan does better', yAxis: target === undefined ? bound : undefined },
    { name: 'target', yAxis: target },
  ].filter(({ yAxis }) => yAxis !== undefined);
  const lines = curves.map(({ name, errors, baseline }, at) => {
    const color = baseline ? theme.neutral : plans > 1 ? categoryColour(theme, at) : theme.accent;
    return {
      type: 'line' as const,
      name,
      data: errors.flatMap((error, picks) => (error === undefined ? [] : [[picks, error]])),
      color,
      symbol: 'circle',
      symbolSize: 4,
      showSymbol: baseline || errors.length <= 31,
      lineStyle: { width: 2, type: DASHES[baseline ? 1 : at % DASHES.length] },
    };
  });
  const highest = curves[0]?.errors.find((error) => error !== undefined) ?? 0;
  const reference = {
    type: 'line' as const,
    silent: true,
    tooltip: { show: false },
    // Unseen points, so that the axis reaches the levels and leaves room for their names under them.
    data: levels.map(({ yAxis }) => [0, Math.max(0, yAxis! - 0.25 * (highest - yAxis!))]),
    showSymbol: false,
    lineStyle: { opacity: 0 },
    markLine: {
      symbol: 'none',
      precision: 12,
      lineStyle: { color: theme.neutral, type: 'dashed' as const },
      label: {
        formatter: '{b}',
        distance: [5, 2],
        position: 'insideStartBottom' as const,
        color: theme.mutedText,
        fontSize: theme.fontSize,
      },
      data: levels,
    },
  };
  const markedError = marked === undefined ? undefined : curves[0].errors[marked];
  const mark = {
    type: 'scatter' as const,
    tooltip: { show: false },
    data: markedError === undefined ? [] : [[marked!, markedError]],
    symbolSize: 10,
    itemStyle: { color: theme.pick, opacity: 1 },
    z: 5,
  };
  const longest = Math.max(budget ?? 1, ...curves.map(({ errors }) => errors.length - 1));
  const base = baseOption(theme, { legend: curves.length > 1 });
  // Two short names a line fit any width, so the legend's height is known. An empty name breaks the line.
  const names = curves.flatMap(({ name }, at) => (at > 0 && at % 2 === 0 ? ['', name] : name));
  return {
    ...base,
    legend: { ...base.legend, data: names, formatter: shortened },
    grid: { ...base.grid, top: 12 + (curves.length > 1 ? LEGEND_LINE * Math.ceil(curves.length / 2) : 0) },
    xAxis: { ...valueAxis(theme, 'Checks'), minInterval: 1, min: 0, max: longest, splitLine: { show: false } },
    yAxis: { ...valueAxis(theme, 'Expected error'), scale: true, splitNumber: 4 },
    series: [...lines, reference, mark],
  };
}
