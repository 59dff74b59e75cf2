import { expect, test } from 'vitest';
import { describeBound, shortfallOf } from '../../../../core/workflows/plan/figures';
import { openGrid } from '../../../main/service/features/label/support';

test('the bound names its limits, and a target that is met already says so', async () => {
  const { service } = await openGrid('values');
  const planWith = async (changes) => {
    await service.plan.configure({ changes: { method: 'variance', ...changes } });
    return service.plan.select({});
  };
  expect(describeBound(await planWith({ budget: 5 }))).toMatch(
    /^Under the model, no plan of 5 checks gets the expected error below/,
  );
  expect(describeBound(await planWith({ costColumn: 'cost', spendingCap: 40, forbid: ['n0'] }))).toContain(
    'no plan of 5 checks within the cap of 40, with the same required and forbidden nodes,',
  );
  expect(shortfallOf(await planWith({ targetError: 1000 }))).toMatch(
    /^The target is met already: .* against the 1,000 /,
  );
});
