import { baseOption, valueAxis, type ChartOption, type ChartTheme } from './theme';

/** The positives found against the checks made. A search that is running dry levels off. */
export function searchCurveChart(curve: readonly (readonly number[])[], theme: ChartTheme): ChartOption {
  return {
    ...baseOption(theme),
    xAxis: { ...valueAxis(theme, 'Checks'), min: 0, max: 'dataMax', minInterval: 1, splitLine: { show: false } },
    yAxis: { ...valueAxis(theme, 'Positives found'), min: 0, minInterval: 1, splitNumber: 4 },
    series: [
      {
        type: 'line',
        name: 'Found',
        data: curve.map((point) => [...point]),
        color: theme.accent,
        showSymbol: false,
        areaStyle: { opacity: 0.08 },
      },
    ],
  };
}
