import { expect, test } from 'vitest';
import { columnKind, encodeColumn } from '../../../core/features/columns';
import { heterophily } from '../../../core/features/heterophily';
import { gaussian, nystrom } from '../../../core/features/nystrom';
import { tfIdf, wordsOf } from '../../../core/features/text';
import { gridGraph } from '../../../core/graph/generators';
import { asColumn, centre, rowAt } from '../../../core/linalg/dense';
import { randomMatrix } from '../../../core/linalg/principal-components';
import { rowOf, toDense } from '../../../core/linalg/sparse';
import { dot } from '../../../core/linalg/vectors';
import { unmonitored } from '../../../core/monitor';
import { createRandom } from '../../../core/random';
import { engine } from '../../support/engine';

const numbers = (values) => ({ name: 'a', kind: 'number', values: Float64Array.from(values) });
const texts = (values) => ({ name: 'a', kind: 'text', values });
const hundred = (cell) => Array.from({ length: 100 }, (_, at) => cell(at));

test('words are split in any script', () => {
  expect(wordsOf('A well-known Łódź, 2 x 東京')).toEqual(['well', 'known', 'łódź', '東', '京']);
});

test('TF-IDF weighs the words that recur, by their rarity', () => {
  const weights = tfIdf(['the red red fox', 'the red hen', 'the fox', 'the red once', 'the'], { pairs: true });
  const first = toDense(rowOf(weights, 0), weights.width);
  const [red, fox] = [(1 + Math.log(2)) * Math.log(5 / 3), Math.log(5 / 2)];
  expect(first[weights.columnOf('red')] / first[weights.columnOf('fox')]).toBeCloseTo(red / fox, 12);
  expect(first[weights.columnOf('the', 'red')]).toBeGreaterThan(0);
  expect(dot(first, first)).toBeCloseTo(1, 12);
  expect(['the', 'once', 'unheard'].map((word) => weights.columnOf(word))).toEqual([-1, -1, -1]);
  expect(rowOf(weights, 4).indices).toHaveLength(0);
});

test('smoothed, TF-IDF adds 1 to each rarity, and counts the words of one text towards its length', () => {
  const weights = tfIdf(['red once', 'red fox', 'fox', 'hen'], { smooth: true });
  const [red, once] = [1 + Math.log(2), 1 + Math.log(4)];
  expect([...rowOf(weights, 0).values]).toEqual([expect.closeTo(red / Math.hypot(red, once), 12)]);
});

test('heterophily is the likeness that comes back at the second step', () => {
  const grid = gridGraph(30, 30);
  const of = (value) => {
    const values = Float64Array.from({ length: 900 }, (_, node) => value(node % 30, Math.floor(node / 30)));
    return heterophily(engine, grid, centre(asColumn(values)));
  };
  const random = createRandom(0);
  // On a chessboard the correlations are −1 and 1, and chance explains 1 / √900.
  expect(of((x, y) => (x + y) % 2)).toBeCloseTo(2 - 1 / 30, 9);
  expect(of((x) => x + 10 * random())).toBe(0);
  expect(of(() => random())).toBeLessThan(0.02);
  expect(of(() => 1)).toBe(0);
});

test.each([
  ['number', numbers([1, 2, NaN])],
  [undefined, numbers([3, 3, NaN])],
  ['category', texts(hundred((at) => ['north of the river', 'south of the river'][at % 2]))],
  ['category', texts(['x', '', 'x', ''])],
  ['text', texts(hundred((at) => `a study of case ${at}`))],
  [undefined, texts(hundred((at) => `account-${at}`))],
])('a column is of the kind %s', (kind, attribute) => {
  expect(columnKind(attribute)).toBe(kind);
});

test.each(['linear', 'rank'])('on the %s scale, the unit and one wild cell hardly change a column', (numberScale) => {
  const encode = (values) => encodeColumn(numbers(values), numberScale);
  const plain = encode(hundred((at) => at - 30)).features.values;
  const wild = encode([...hundred((at) => 1e6 * (at - 30)), 1.7e308, NaN]);
  const kept = wild.features.values.slice(0, 100);
  expect(dot(plain, kept) / Math.sqrt(dot(plain, plain) * dot(kept, kept))).toBeGreaterThan(0.98);
  expect([...wild.gaps.slice(-2)]).toEqual([0, 1]);
});

test('Nyström features give the kernel back', () => {
  const points = randomMatrix(300, 2);
  const features = nystrom(engine, points, gaussian, 60, unmonitored);
  const errors = hundred((at) => {
    const [[x, y], [u, v]] = [rowAt(points, at), rowAt(points, at + 100)];
    return Math.abs(dot(rowAt(features, at), rowAt(features, at + 100)) - Math.exp(-((x - u) ** 2 + (y - v) ** 2) / 2));
  });
  expect(Math.max(...errors)).toBeLessThan(0.01);
});
