import { formatNumber } from '../numbers';
import { baseOption, categoryColour, logAxis, valueAxis, type ChartOption, type ChartTheme } from './theme';

export interface ConvexityPanel {
  readonly family: string;
  readonly side: string;
  readonly muP: number;
  readonly bound: number;
  readonly traces: readonly (readonly number[])[];
}

/** Algorithm 1's cost from several random starts, in a panel for each μp, two panels to a row. */
export function convexityChart(panels: readonly ConvexityPanel[], theme: ChartTheme): ChartOption {
  const height = 100 / Math.ceil(panels.length / 2);
  const place = (panel: number, right: number, down: number): { left: string; top: string } => ({
    left: `${50 * (panel % 2) + right}%`,
    top: `${height * (Math.floor(panel / 2) + down)}%`,
  });
  return {
    ...baseOption(theme),
    title: panels.map(({ family, side, muP, bound, traces }, panel) => ({
      text: `${family}: μp = ${formatNumber(muP, 2)}, ${side} the convexity bound of ${formatNumber(bound, 2)}`,
      textStyle: { color: theme.text, fontSize: theme.fontSize + 1 },
      subtext: endsOf(traces),
      subtextStyle: { color: theme.mutedText, fontSize: theme.fontSize },
      itemGap: 4,
      ...place(panel, 7.5, 0.03),
    })),
    grid: panels.map((_, panel) => ({ ...place(panel, 8, 0.19), width: '39%', height: `${0.64 * height}%` })),
    xAxis: panels.map((_, gridIndex) => ({ ...valueAxis(theme, 'Step'), gridIndex })),
    yAxis: panels.map((_, gridIndex) => ({ ...logAxis(theme, 'Cost'), gridIndex })),
    series: panels.flatMap(({ traces }, panel) =>
      traces.map((trace, start) => ({
        type: 'line',
        xAxisIndex: panel,
        yAxisIndex: panel,
        data: trace.flatMap((cost, step) => (step % 5 === 0 ? [[step, cost]] : [])),
        color: categoryColour(theme, start),
        lineStyle: { width: 1.2 },
        showSymbol: false,
      })),
    ),
  };
}

function endsOf(traces: ConvexityPanel['traces']): string {
  const ends = traces.map((trace) => trace.at(-1)!);
  const [least, most] = [Math.min(...ends), Math.max(...ends)].map((cost) => formatNumber(cost, 4));
  return `${traces.length} random starts ${least === most ? `all end at ${least}` : `end between ${least} and ${most}`}`;
}
