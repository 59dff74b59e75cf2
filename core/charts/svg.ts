import { BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart } from 'echarts/charts';
import {
  GridComponent,
  LegendComponent,
  MarkAreaComponent,
  MarkLineComponent,
  TitleComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from 'echarts/components';
import { init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { printTheme, type ChartDefinition, type ChartTheme } from './theme';

use([BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart, SVGRenderer]);
use([GridComponent, LegendComponent, MarkAreaComponent, MarkLineComponent]);
use([TitleComponent, TooltipComponent, VisualMapContinuousComponent]);

export { init };

/** For a file that is opened elsewhere, where Sonde's fonts may be missing. */
const exportTheme: ChartTheme = { ...printTheme, fontSize: 12, fontFamily: 'Noto Sans, Helvetica, Arial, sans-serif' };

/** The chart as it would print: on white, whatever the window's theme. */
export function chartSvg(definition: ChartDefinition, width: number, height: number, theme = exportTheme): string {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width, height });
  chart.setOption({ ...definition(theme), backgroundColor: theme.background });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}
