import { LineChart } from 'echarts/charts';
import { GridComponent, TitleComponent } from 'echarts/components';
import { init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { convexityChart, type ConvexityPanel } from '../../../core/charts/convexity';
import { printTheme } from '../../../core/charts/theme';

use([LineChart, GridComponent, TitleComponent, SVGRenderer]);

export function convexitySvg(panels: readonly ConvexityPanel[]): string {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 900, height: 560 });
  const theme = { ...printTheme, fontSize: 12, fontFamily: 'Noto Sans, Helvetica, Arial, sans-serif' };
  chart.setOption({ ...convexityChart(panels, theme), backgroundColor: theme.background });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}
