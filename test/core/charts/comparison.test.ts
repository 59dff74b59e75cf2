import { init } from 'echarts';
import { expect, test } from 'vitest';
import { calibrationChart } from '../../../core/charts/calibration';
import { comparisonCurves } from '../../../core/charts/comparison-curves';
import { confusionChart, overlapChart } from '../../../core/charts/comparison-grids';
import { printTheme } from '../../../core/charts/theme';
import { goals } from '../../../core/goals';

function textsOf(option) {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 700, height: 400 });
  chart.setOption(option);
  const svg = chart.renderToSVGString();
  chart.dispose();
  expect(svg).not.toMatch(/NaN|undefined/);
  return [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, text]) => text);
}

test('curves name each method once, and the band spans one deviation either way', () => {
  const curve = (spread) => [10, 20].map((budget) => ({ budget, score: budget / 25, spread }));
  const methods = [
    { title: 'Sonde', role: 'default', points: curve(0) },
    { title: 'Random', role: 'baseline', points: curve(0.25) },
  ];
  const option = comparisonCurves(methods, goals.classes.score, printTheme);
  expect(textsOf(option).filter((text) => /Sonde|Random/.test(text))).toEqual(['Sonde', 'Random']);
  const [lower, height] = option.series.slice(2).map(({ data }) => data.map(([, y]) => y));
  expect(lower).toEqual([expect.closeTo(0.15), expect.closeTo(0.55)]);
  expect(height).toEqual([expect.closeTo(0.5), expect.closeTo(0.45)]);
});

test('class names stay text, and a class without nodes draws no NaN', () => {
  const confusion = [
    [7, 2, 0],
    [0, 0, 0],
    [1, 0, 1234],
  ];
  const texts = textsOf(confusionChart({ classes: ['<b>', '__proto__', '{a|b}'], confusion }, printTheme));
  expect(texts).toEqual(expect.arrayContaining(['&lt;b&gt;', '__proto__', '{a|b}', '7', '1,234']));
});

test('overlap and calibration are drawn as percentages', () => {
  const overlap = {
    titles: ['Sonde', 'Graph shift operator (GSO)'],
    shares: [
      [1, 0.3],
      [0.3, 1],
    ],
  };
  expect(textsOf(overlapChart(overlap, printTheme))).toEqual(expect.arrayContaining(['GSO', '30%']));
  expect(textsOf(calibrationChart([{ confidence: 0.8, accuracy: 0.7, count: 5 }], printTheme))).toContain('75%');
});
