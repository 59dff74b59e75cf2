import type { EChartsOption } from 'echarts';
import { formatNumber } from '../numbers';

/** The colours and type of one medium. Charts, the graph picture and the window's own styles all read these. */
export interface ChartTheme {
  readonly name: 'light' | 'dark' | 'print';
  readonly fontFamily: string;
  readonly fontSize: number;
  readonly background: string;
  readonly text: string;
  readonly mutedText: string;
  readonly axis: string;
  readonly gridLine: string;
  /** Sonde's own result, wherever it stands beside others. */
  readonly accent: string;
  /** Picked nodes. */
  readonly pick: string;
  /** Baselines, such as random picks, and nodes that nothing colours. */
  readonly neutral: string;
  /** A node without a value or without evidence. */
  readonly missing: string;
  readonly edge: string;
  /** For classes and series, in order. */
  readonly categories: readonly string[];
  /** Stops from low to high. */
  readonly sequential: readonly string[];
  /** Stops from unlikely, which recedes into the background, to certain. */
  readonly chances: readonly string[];
  /** Stops from negative, through zero, to positive. */
  readonly diverging: readonly string[];
}

export type ChartOption = EChartsOption;

/** A chart with its data bound, waiting for a theme. */
export type ChartDefinition = (theme: ChartTheme) => ChartOption;

const SCREEN_FONT = "'IBM Plex Sans Variable', 'Noto Sans', system-ui, sans-serif";

// Classes start with Okabe and Ito's palette and go on with Paul Tol's; the ramp is viridis. All three stay distinct
// under the common kinds of colour blindness.
const VIRIDIS = ['#440154', '#46327e', '#365c8d', '#277f8e', '#1fa187', '#4ac16d', '#a0da39', '#fde725'];

export const lightTheme: ChartTheme = {
  name: 'light',
  fontFamily: SCREEN_FONT,
  fontSize: 11,
  background: '#ffffff',
  text: '#1b2528',
  mutedText: '#586569',
  axis: '#b4bcbb',
  gridLine: '#e9ebe7',
  accent: '#0b6e75',
  pick: '#c2410c',
  neutral: '#7f9298',
  missing: '#cfd4d2',
  edge: '#7d8f94',
  categories: [
    ...['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00'],
    ...['#332288', '#999933', '#882255', '#44aa99', '#ddcc77', '#4d4d4d'],
  ],
  sequential: VIRIDIS,
  chances: ['#c9dcea', '#f3d27a', '#ee9a3f', '#d4501f', '#8f1330'],
  diverging: ['#2166ac', '#67a9cf', '#dedfda', '#ef8a62', '#b2182b'],
};

export const darkTheme: ChartTheme = {
  name: 'dark',
  fontFamily: SCREEN_FONT,
  fontSize: 11,
  background: '#171e21',
  text: '#e4eae9',
  mutedText: '#9caaac',
  axis: '#4a585c',
  gridLine: '#263034',
  accent: '#55c2c4',
  pick: '#ffa057',
  neutral: '#7b9097',
  missing: '#3a464a',
  edge: '#72888f',
  categories: [
    ...['#3d9be0', '#e69f00', '#1fb88a', '#d98cb8', '#a3d9f7', '#ee7733'],
    ...['#8f83e0', '#bbcc33', '#c9537f', '#66ccbb', '#f0e442', '#dddddd'],
  ],
  // The darkest stop would vanish against the background.
  sequential: ['#5b3a9b', ...VIRIDIS.slice(2)],
  chances: ['#2b4560', '#96583f', '#dd7b32', '#fbb444', '#fff0a6'],
  diverging: ['#6db3f2', '#3f76a8', '#4b5558', '#b8684a', '#ff9a76'],
};

export const printTheme: ChartTheme = { ...lightTheme, name: 'print', fontFamily: 'Noto Sans', fontSize: 10 };

/** How many classes have a colour of their own: the palette, then nearer the text's colour, then the background's. */
export const CATEGORY_COLOURS = 3 * lightTheme.categories.length;

export function categoryColour({ categories, text, background }: ChartTheme, category: number): string {
  const colour = categories[category % categories.length];
  const round = Math.floor((category % CATEGORY_COLOURS) / categories.length);
  return rampColour([colour, [colour, text, background][round]], 0.5);
}

/** The colour at a position from 0 to 1 along evenly spaced `#rrggbb` stops. */
export function rampColour(stops: readonly string[], position: number): string {
  const scaled = Math.min(1, Math.max(0, position)) * (stops.length - 1);
  const lower = Math.min(stops.length - 2, Math.floor(scaled));
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [lower, lower + 1].map((stop) => parseInt(stops[stop].slice(at, at + 2), 16));
    return Math.round(from + (to - from) * (scaled - lower));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * What every chart starts from: `{ ...baseOption(theme), xAxis: valueAxis(theme, 'Picks'), yAxis: …, series }`.
 * Tooltips are drawn, not written as HTML, so that users' text stays text.
 */
export function baseOption(theme: ChartTheme, { legend = false } = {}): ChartOption {
  const { fontFamily, fontSize } = theme;
  return {
    animation: false,
    backgroundColor: 'transparent',
    color: [...theme.categories],
    textStyle: { fontFamily, fontSize, color: theme.text },
    grid: { left: 4, right: 14, top: legend ? 32 : 12, bottom: 4, outerBoundsMode: 'same', outerBoundsContain: 'all' },
    legend: {
      show: legend,
      top: 0,
      left: 0,
      itemWidth: 16,
      itemHeight: 8,
      textStyle: { fontFamily, fontSize, color: theme.mutedText },
    },
    tooltip: {
      show: theme.name !== 'print',
      trigger: 'axis',
      renderMode: 'richText',
      confine: true,
      backgroundColor: theme.background,
      borderColor: theme.axis,
      textStyle: { fontFamily, fontSize, color: theme.text },
      axisPointer: { lineStyle: { color: theme.axis } },
      valueFormatter: (value) => (typeof value === 'number' ? formatNumber(value) : String(value ?? '')),
    },
  };
}

interface AxisStyle {
  name?: string;
  nameLocation: 'middle';
  nameGap: number;
  nameTextStyle: { color: string; fontSize: number };
  axisLine: { lineStyle: { color: string } };
  axisTick: { show: false };
  axisLabel: { color: string; fontSize: number; hideOverlap: true };
  splitLine: { lineStyle: { color: string } };
}

function axisStyle({ axis, fontSize, gridLine, mutedText }: ChartTheme, name?: string): AxisStyle {
  return {
    name,
    nameLocation: 'middle',
    nameGap: 24,
    nameTextStyle: { color: mutedText, fontSize },
    axisLine: { lineStyle: { color: axis } },
    axisTick: { show: false },
    axisLabel: { color: mutedText, fontSize, hideOverlap: true },
    splitLine: { lineStyle: { color: gridLine } },
  };
}

export function valueAxis(theme: ChartTheme, name?: string): AxisStyle & { type: 'value' } {
  return { ...axisStyle(theme, name), type: 'value' };
}

export function logAxis(theme: ChartTheme, name?: string): AxisStyle & { type: 'log' } {
  return { ...axisStyle(theme, name), type: 'log' };
}

export function categoryAxis(
  theme: ChartTheme,
  categories: readonly string[],
  name?: string,
): AxisStyle & { type: 'category'; data: string[] } {
  return { ...axisStyle(theme, name), type: 'category', data: [...categories] };
}
