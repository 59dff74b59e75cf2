import { expect, test } from 'vitest';
import { describeEstimates, type ClassResult, type ValueResult } from '../../../../../core/contract/label';
import { openGrid, WIDTH } from './support';

test('a correction keeps its place, time and note, and each edit is undone by itself', async () => {
  const { service, question } = await openGrid('classes');
  await service.label.answer({ id: 'n0', label: 'West', note: 'by phone' });
  await service.label.answer({ id: 'n5', status: 'skipped' });
  await service.label.answer({ id: 'n11', label: 'East' });
  const before = question().answers;

  await service.label.answer({ id: 'n0', label: 'east' });
  await service.label.answer({ id: 'n5', label: 'West' });
  expect(question().classes).toEqual(['West', 'East']);
  expect(question().answers).toMatchObject([
    { ...before[0], label: 'East' },
    { id: 'n11' },
    { id: 'n5', label: 'West' },
  ]);

  // The same answer again is no edit, so it is not what the first undo takes back.
  await service.label.answer({ id: 'n5', label: 'West' });
  await service.project.undo();
  await service.project.undo();
  expect(question().answers).toEqual(before);
});

test('an answer that cannot be kept is refused', async () => {
  const { service, question } = await openGrid('values');
  await expect(service.label.answer({ id: 'nobody', label: 1 })).rejects.toThrow('no node "nobody"');
  await expect(service.label.answer({ id: 'n1', label: 'high' })).rejects.toThrow('must be a number');
  await expect(service.label.answer({ id: 'n1', label: NaN })).rejects.toMatchObject({ code: 'invalid-input' });
  await expect(service.label.answer({ id: 'n1', label: 1, measurement: true })).rejects.toThrow('no measurement');
  expect(question().answers).toEqual([]);
});

test('renaming to the name of another class merges them, the class to find included', async () => {
  const { service, question } = await openGrid('positives');
  await service.project.updateQuestion({ positiveClass: 'frad' });
  for (const [id, label] of Object.entries({ n0: 'frad', n1: '__proto__', n2: 'Fraud' })) {
    await service.label.answer({ id, label });
  }
  await expect(service.label.removeClass({ name: 'frad' })).rejects.toThrow('Merge it');
  await service.label.renameClass({ from: 'frad', to: 'fraud' });
  await service.label.renameClass({ from: '__proto__', to: 'Honest' });
  expect(question()).toMatchObject({ classes: ['Honest', 'Fraud'], positiveClass: 'Fraud' });
  expect(question().answers.map(({ label }) => label)).toEqual(['Fraud', 'Honest', 'Fraud']);
});

test('values can become classes, and only numbered classes values', async () => {
  const { service, question } = await openGrid('values');
  await service.label.answer({ id: 'n0', label: 10 });
  await service.label.answer({ id: 'n1', label: 2 });
  await service.project.updateQuestion({ goal: 'classes' });
  expect(question()).toMatchObject({ classes: ['2', '10'], answers: [{ label: '10' }, { label: '2' }] });
  await service.label.answer({ id: 'n2', label: 'many' });
  await expect(service.project.updateQuestion({ goal: 'values' })).rejects.toThrow('Add a new question');
  await service.label.withdraw({ id: 'n2' });
  await service.project.updateQuestion({ goal: 'values' });
  expect(question().answers).toMatchObject([{ label: 10 }, { label: 2 }]);
});

test('the change is that since five answers ago, whether those were seen or computed afresh', async () => {
  const [stepwise, atOnce] = [await openGrid('values'), await openGrid('values')];
  const means: Float64Array[] = [];
  for (let at = 0; at < 8; at++) {
    const answer = { id: `n${11 * at + 3}`, label: ((11 * at + 3) % WIDTH) + (at % 2) };
    await atOnce.service.label.answer(answer);
    await stepwise.service.label.answer(answer);
    means.push(((await stepwise.service.label.estimates({})) as ValueResult).mean);
  }
  const squares = means[7].reduce((total, mean, node) => total + (mean - means[2][node]) ** 2, 0);
  for (const { service } of [stepwise, atOnce]) {
    const { change } = await service.label.estimates({});
    expect(change).toEqual({ answers: 5, amount: expect.closeTo(Math.sqrt(squares / 96), 6) });
  }
});

test('estimates follow a correction and an undo, and name the answer that looks wrong', async () => {
  const { service } = await openGrid('classes');
  await service.label.import({ labelColumn: 'side' });
  expect(await service.label.estimates({})).toMatchObject({ used: 96, tally: [48, 48], check: { suspects: [] } });
  await service.label.answer({ id: 'n37', label: 'east' });
  const { tally, check } = (await service.label.estimates({})) as ClassResult;
  expect(tally).toEqual([49, 47]);
  expect(check.suspects[0]).toMatchObject({ id: 'n37', label: 'east', predicted: 'west' });
  await service.project.undo();
  expect(await service.label.estimates({})).toMatchObject({ tally: [48, 48] });
});

test('labels that the graph does not predict are called so', async () => {
  const { service, question } = await openGrid('classes');
  for (let node = 0; node < 96; node++) {
    await service.label.answer({ id: `n${node}`, label: String(1 + ((node + Math.floor(node / WIDTH)) % 2)) });
  }
  const findings = describeEstimates(question(), await service.label.estimates({}));
  expect(findings).toContainEqual({
    topic: 'verdict',
    text: expect.stringContaining('does not predict'),
    warning: true,
  });
});
