import type { LineSeriesOption } from 'echarts';
import { formatPercent } from '../numbers';
import { baseOption, categoryColour, valueAxis, type ChartOption, type ChartTheme } from './theme';

interface Score {
  readonly title: string;
  readonly scale: 'error' | 'share' | 'count';
  format(score: number): string;
}

interface Curve {
  readonly title: string;
  readonly role: 'default' | 'baseline' | 'rival';
  readonly points: readonly { readonly checks: number; readonly score: number; readonly spread: number }[];
}

/** Shapes tell the curves apart where colour cannot. */
const SYMBOLS = ['rect', 'triangle', 'diamond', 'circle'];
/** The legend stands beside the plot, where any number of methods fits. */
const WIDEST_LEGEND = 150;

/** Sonde has the accent and random picks are grey, in every chart. The others skip the accent's neighbours. */
function methodColours(theme: ChartTheme, methods: readonly Pick<Curve, 'role'>[]): string[] {
  const order = [1, 3, 0, 5, 6, 7, 8, 4, 10, 2, 9, 11];
  let others = 0;
  return methods.map(({ role }) => {
    if (role === 'rival') return categoryColour(theme, order[others++ % order.length]);
    return role === 'default' ? theme.accent : theme.neutral;
  });
}

/** Each method's score against the checks that it really made, with a band of one standard deviation where there were several draws. */
export function comparisonCurves(
  methods: readonly Curve[],
  { title, scale, format }: Score,
  theme: ChartTheme,
): ChartOption {
  const base = baseOption(theme, { legend: true });
  const textWidth = Math.min(
    WIDEST_LEGEND,
    theme.fontSize * (2 + 0.55 * Math.max(...methods.map(({ title }) => title.length))),
  );
  const colours = methodColours(theme, methods);
  const lines = methods.map(({ title, role, points }, k): LineSeriesOption => ({
    type: 'line',
    name: title,
    color: colours[k],
    data: points.map(({ checks, score }) => [checks, score]),
    symbol: role === 'rival' ? SYMBOLS[k % SYMBOLS.length] : 'circle',
    symbolSize: points.length > 25 ? 3 : 6,
    lineStyle: { width: role === 'default' ? 2.5 : 1.5, type: role === 'baseline' ? 'dashed' : 'solid' },
    z: role === 'default' ? 4 : 3,
  }));
  const scoreAxis = valueAxis(theme, title);
  const tick = (score: number): string =>
    scale === 'share'
      ? formatPercent(score).replace('.0%', '%')
      : score.toLocaleString('en-US', { maximumSignificantDigits: 6 });
  return {
    ...base,
    grid: { ...base.grid, top: 12, right: textWidth + 54 },
    legend: {
      ...base.legend,
      data: methods.map(({ title }) => title),
      orient: 'vertical',
      left: undefined,
      right: 6,
      top: 8,
      align: 'left',
      itemWidth: 22,
      textStyle: { color: theme.text, fontSize: theme.fontSize, width: textWidth, overflow: 'break' },
    },
    tooltip: { ...base.tooltip, valueFormatter: (score) => format(Number(score)) },
    xAxis: { ...valueAxis(theme, 'Nodes checked'), min: 0, minInterval: 1, axisPointer: { label: { precision: 0 } } },
    yAxis: { ...scoreAxis, scale: scale !== 'count', axisLabel: { ...scoreAxis.axisLabel, formatter: tick } },
    series: [...lines, ...methods.flatMap((curve, k) => band(scale, curve, colours[k]))],
  };
}

/** An unseen line along the lower edge, with the band's height stacked on it. Its name ties it to the legend. */
function band(scale: Score['scale'], { title, points }: Curve, colour: string): LineSeriesOption[] {
  if (points.every(({ spread }) => spread === 0)) return [];
  const lower = points.map(({ score, spread }) => Math.max(0, score - spread));
  const upper = points.map(({ score, spread }) => Math.min(scale === 'share' ? 1 : Infinity, score + spread));
  const edge: LineSeriesOption = {
    type: 'line',
    name: title,
    stack: title,
    symbol: 'none',
    silent: true,
    lineStyle: { opacity: 0 },
    tooltip: { show: false },
  };
  return [
    { ...edge, data: points.map(({ checks }, k) => [checks, lower[k]]) },
    {
      ...edge,
      data: points.map(({ checks }, k) => [checks, upper[k] - lower[k]]),
      areaStyle: { color: colour, opacity: 0.16 },
    },
  ];
}
