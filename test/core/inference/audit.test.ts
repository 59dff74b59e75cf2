import { expect, test } from 'vitest';
import { auditAccuracy, auditError, drawAudit } from '../../../core/inference/audit';
import { createRandom, randomNormal } from '../../../core/random';

const outcomes = (right, count) =>
  Array.from({ length: count }, (_, at) => ({ predicted: 0, actual: Number(at >= right) }));

test("an audit's accuracy has Wilson's interval, which closes when every node is audited", () => {
  const { estimate, lower, upper } = auditAccuracy(outcomes(8, 10));
  expect([estimate, lower, upper].map((value) => value.toFixed(4))).toEqual(['0.8000', '0.4902', '0.9433']);
  expect(auditAccuracy(outcomes(8, 10), 10)).toMatchObject({ lower: 0.8, upper: 0.8 });
  expect(auditAccuracy([])).toBeUndefined();
});

test('an audit draws distinct eligible nodes, each as often as any other', () => {
  const eligible = Uint8Array.of(1, 0, 1, 1, 0, 1, 1);
  const random = createRandom(0);
  const counts = Array(7).fill(0);
  for (let draw = 0; draw < 5000; draw++) for (const node of new Set(drawAudit(eligible, 2, random))) counts[node]++;
  counts.forEach((count, node) => expect(Math.abs(count - 2000 * eligible[node])).toBeLessThan(120));
  expect(drawAudit(eligible, 99, random).sort()).toEqual([0, 2, 3, 5, 6]);
});

test("the interval of an audit's error holds the true one about 95% of the time", () => {
  const random = createRandom(1);
  const hits = Array.from({ length: 2000 }, () => {
    const { lower, upper } = auditError(
      Array.from({ length: 20 }, () => ({ predicted: 0, actual: 3 * randomNormal(random) })),
    );
    return lower < 3 && 3 < upper;
  });
  expect(Math.abs(hits.filter(Boolean).length / 2000 - 0.955)).toBeLessThan(0.02);
});
