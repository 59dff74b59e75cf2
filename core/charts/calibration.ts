import { formatCount, formatPercent } from '../numbers';
import { baseOption, valueAxis, type ChartOption, type ChartTheme } from './theme';

interface Bin {
  readonly confidence: number;
  readonly accuracy: number;
  readonly count: number;
}

/** How often estimates were right against how sure they claimed to be. A dot's area is its number of nodes. */
export function calibrationChart(bins: readonly Bin[], theme: ChartTheme): ChartOption {
  const base = baseOption(theme);
  const most = Math.max(...bins.map(({ count }) => count));
  const [xAxis, yAxis] = ['Stated probability', 'Share that was right'].map((title) => {
    const axis = valueAxis(theme, title);
    return { ...axis, min: 0, max: 1, interval: 0.25, axisLabel: { ...axis.axisLabel, formatter: formatPercent } };
  });
  return {
    ...base,
    tooltip: {
      ...base.tooltip,
      trigger: 'item',
      formatter: (point) => {
        const { confidence, accuracy, count } = bins[(point as { dataIndex: number }).dataIndex];
        const nodes = formatCount(Math.ceil(count), 'node');
        return `${nodes}, ${formatPercent(confidence)} sure\n${formatPercent(accuracy)} were right`;
      },
    },
    xAxis,
    yAxis,
    series: [
      {
        type: 'line',
        data: [0, 1].map((end) => [end, end]),
        symbol: 'none',
        silent: true,
        lineStyle: { color: theme.neutral, width: 1, type: 'dashed' },
      },
      {
        type: 'scatter',
        color: theme.accent,
        data: bins.map(({ confidence, accuracy, count }) => ({
          value: [confidence, accuracy],
          symbolSize: Math.max(4, 20 * Math.sqrt(count / most)),
        })),
      },
    ],
  };
}
