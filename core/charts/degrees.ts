import { formatNumber } from '../numbers';
import { baseOption, categoryAxis, valueAxis, type ChartOption, type ChartTheme } from './theme';

type Degrees = readonly (readonly [degree: number, nodes: number])[];

/** Up to this degree each has a bar of its own. */
const EVEN_BARS = 16;

/** How many nodes have each number of neighbours. Where there are hubs, each bar spans twice as much as the last. */
function degreeBins(degrees: Degrees): { label: string; nodes: number }[] {
  const doubling = (degrees.at(-1)?.[0] ?? 0) > EVEN_BARS;
  const binOf = (degree: number): number => (doubling ? 32 - Math.clz32(degree) : degree);
  const labelOf = (bin: number): string =>
    doubling && bin > 1 ? `${formatNumber(2 ** (bin - 1))}–${formatNumber(2 ** bin - 1)}` : String(bin);
  const first = binOf(degrees[0]?.[0] ?? 0);
  const last = binOf(degrees.at(-1)?.[0] ?? 0);
  const bins = Array.from({ length: last - first + 1 }, (_, at) => ({ label: labelOf(first + at), nodes: 0 }));
  for (const [degree, nodes] of degrees) bins[binOf(degree) - first].nodes += nodes;
  return bins;
}

export function degreeChart(degrees: Degrees, theme: ChartTheme): ChartOption {
  const bins = degreeBins(degrees);
  const labels = bins.map(({ label }) => label);
  return {
    ...baseOption(theme),
    xAxis: { ...categoryAxis(theme, labels, 'Neighbours'), splitLine: { show: false } },
    yAxis: { ...valueAxis(theme, 'Nodes'), minInterval: 1, splitNumber: 3 },
    series: [
      {
        type: 'bar',
        name: 'Nodes',
        // A single hub must still show beside thousands of leaves, and an empty bin must not.
        data: bins.map(({ nodes }) => nodes || null),
        barMinHeight: 2,
        barMaxWidth: 32,
        barCategoryGap: '18%',
        color: theme.accent,
      },
    ],
  };
}
