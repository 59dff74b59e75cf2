import { expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import { joinEstimates } from '../../../../core/workflows/label/estimate-pages';
import { networkOf, startService } from '../../../support/service';

test.each(['values', 'classes'] as const)(
  'pages of %s make up the whole, though an answer comes between',
  async (goal) => {
    const { service } = await startService({ network: networkOf(gridGraph(20_000, 3)) });
    await service.project.updateQuestion({ goal });
    const answer = (id, value) => service.label.answer({ id, label: goal === 'values' ? value : `class ${value}` });
    for (const [value, id] of ['n5', 'n900', 'n59000'].entries()) await answer(id, value);
    const whole = await service.label.estimates({});

    const first = await service.label.estimatesPage({});
    expect(first.part.evidence.length).toBeLessThan(first.size);
    await answer('n55000', 1);
    const joined = await joinEstimates(first, async (node) => {
      return (await service.label.estimatesPage({ after: { inputs: first.inputs, node } })).part;
    });
    expect(joined).toEqual(whole);
  },
);

test('estimates that were begun ahead of the window are those of the latest answers', async () => {
  const { service } = await startService({ network: networkOf(gridGraph(6, 5)) });
  for (let round = 1; round <= 3; round++) {
    await service.label.answer({ id: `n${round}`, label: round });
    await service.label.answer({ id: `n${20 + round}`, label: -round });
    expect((await service.label.estimatesPage({})).part.used).toBe(2 * round);
  }
  await service.label.answer({ id: 'n29', label: 9 });
  await service.project.undo();
  expect((await service.label.estimatesPage({})).part.used).toBe(6);
});
