import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreAt } from '../../../../renderer/features/label/practice-score';
import { proseOf } from '../../../../renderer/features/label/subject/columns';
import { markWords, paragraphsOf } from '../../../../renderer/features/label/subject/marked-words';
import { boxAround, compassPoint, fit, placesAround } from '../../../../renderer/features/label/subject/site-geometry';

const globe = (...points: number[][]) => ({
  x: Float64Array.from(points, ([longitude]) => longitude),
  y: Float64Array.from(points, ([, latitude]) => latitude),
  geographic: true,
});

test('distances from a site are those of the haversine formula, anywhere on the globe', () => {
  const point = fc.tuple(fc.integer({ min: -180, max: 180 }), fc.integer({ min: -89, max: 89 }));
  const haversine = (degrees: number) => Math.sin((degrees * Math.PI) / 360) ** 2;
  const cosine = (degrees: number) => Math.cos((degrees * Math.PI) / 180);
  fc.assert(
    fc.property(point, point, (a, b) => {
      const h = haversine(b[1] - a[1]) + cosine(a[1]) * cosine(b[1]) * haversine(b[0] - a[0]);
      fc.pre(h < 0.9999);
      expect(placesAround(globe(a, b), 0, [1])[0].distance).toBeCloseTo(2 * 6371.0088 * Math.asin(Math.sqrt(h)), 5);
    }),
  );
});

test('bearings hold across the date line, and a node without a position is left out', () => {
  const places = placesAround(globe([179.9, 0], [-179.9, 0], [179.8, -0.1], [179.9, -1], [NaN, NaN]), 0, [1, 2, 3, 4]);
  expect(places.map(compassPoint)).toEqual(['E', 'SW', 'S']);
});

test('a map fits its box at one scale with north up, even if all sites coincide', () => {
  const { x, y } = fit({ west: -1, east: 3, south: 0, north: 1 }, 420, 220, 10);
  expect([x(-1), x(3), y(1), y(0)]).toEqual([10, 410, 60, 160].map((pixel) => expect.closeTo(pixel)));
  expect(fit(boxAround([]), 400, 200, 10).x(0)).toBe(200);
});

test('marking changes no text, and marks whole words in any case', () => {
  const words = [
    { word: 'tree', weight: 2 },
    { word: 'łódź', weight: -1 },
  ];
  expect(markWords('Tree, street <b>Łódź', words).filter(({ weight }) => weight)).toEqual([
    { text: 'Tree', weight: 1 },
    { text: 'Łódź', weight: -0.5 },
  ]);
  expect(markWords('大树下', [{ word: '树', weight: 1 }]).map(({ weight }) => weight)).toEqual([
    undefined,
    1,
    undefined,
  ]);
  const texts = fc.array(fc.oneof(fc.string({ unit: 'binary' }), fc.constant(' tree '))).map((parts) => parts.join(''));
  fc.assert(
    fc.property(
      texts,
      (text) =>
        markWords(text, words)
          .map((run) => run.text)
          .join('') === text,
    ),
  );
});

test("an abstract's sections and a text's lines are paragraphs", () => {
  expect(paragraphsOf('AIM: To see. MAIN RESULTS: DNA: none. It said: no.\r\n\nEnd')).toEqual([
    'AIM: To see.',
    'MAIN RESULTS: DNA: none. It said: no.',
    'End',
  ]);
});

test('long text makes nodes documents, and names do not', () => {
  const column = (name: string, ...values: string[]) => ({ name, kind: 'text', values });
  const [title, abstract] = [column('title', 'Short', 'Brief'), column('abstract', 'word '.repeat(40), '')];
  expect(proseOf({ attributes: [title], nameAttribute: 'title' })).toBeUndefined();
  expect(proseOf({ attributes: [title, abstract], nameAttribute: 'title' })?.passages).toEqual([abstract]);
});

test("random checks' score is interpolated, and not made up beyond its curve", () => {
  const curve = [
    { checks: 1, score: 10 },
    { checks: 5, score: 2 },
  ];
  expect([0, 1, 2, 5, 6].map((checks) => scoreAt(curve, checks))).toEqual([undefined, 10, 8, 2, undefined]);
});
