import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isModelStale } from '../../../../core/project/arrivals';
import { isComparisonStale, isStale } from '../../../../core/project/staleness';
import { readProject } from '../../../../main/service/store/read-project';
import { startService } from '../../../support/service';

/**
 * Saved by the first release, and never to be saved again: an 8 × 8 grid with a layout, a model, a question with a named
 * plan, and a second question whose comparison and answers are still in the log.
 */
async function openSaved() {
  const started = await startService();
  const bytes = readFileSync(join(import.meta.dirname, '../../../fixtures/version-1.sonde'));
  const { warnings } = await started.service.project.open({ path: await started.file('old.sonde', bytes) });
  expect(warnings).toEqual([]);
  return { ...started, bytes };
}

test('a project of format 1 opens with all that it held, and its results are not stale', async () => {
  const { project, chunk } = await openSaved();
  const { document } = project();
  const [values, classes] = document.questions;
  const network = await chunk(document.network);
  expect([network.ids.length, network.graph.indices.length / 2]).toEqual([64, 112]);
  expect(network.attributes.map(({ name }) => name)).toEqual(['level', 'side']);
  expect(classes.answers).toMatchObject([
    { id: 'n25', label: 'west', note: 'Seen in Zürich' },
    { id: 'n30', label: 'east' },
    { id: 'n0', status: 'uncheckable' },
  ]);

  const [plan] = values.plan.plans;
  expect([plan.name, ...plan.picks.map(({ id }) => id)]).toEqual(['Four sensors', 'n35', 'n11', 'n53', 'n57']);
  expect(isStale(document, values, plan)).toBe(false);
  expect(isComparisonStale(document, classes, classes.evaluate.comparison!)).toBe(false);
  expect(isModelStale(document, document.arrivals.models[0])).toBe(false);
});

test('work goes on in a project of format 1', async () => {
  const { service, project } = await openSaved();
  await service.project.redo();
  expect(project().document.questions[1].answers.at(-1)).toMatchObject({ id: 'n7', label: 'east' });
  const { predicted } = await service.label.estimates({});
  expect([predicted[24], predicted[31]]).toEqual([0, 1]);
  expect(await service.view.layout()).toHaveLength(2 * 64);

  // The level is x + y / 2, so 6 and 7 at these two nodes.
  const newcomer = { id: 'new', links: [{ id: 'n36' }, { id: 'n37' }] };
  const { prediction } = await service.arrivals.inspect({ model: 'Levels', newcomer });
  expect(Math.abs(prediction.value - 6.5)).toBeLessThan(1);
});

test('the file keeps its format until it is edited, and then has format 2 and all of its history', async () => {
  const { service, project, bytes } = await openSaved();
  const { path, document } = project();
  expect(readFileSync(path!)).toEqual(bytes);
  let undone = 0;
  for (; project().undo; undone++) await service.project.undo();
  expect(undone).toBeGreaterThan(5);
  expect(project().document.questions.flatMap(({ answers }) => answers)).toEqual([]);
  expect(readFileSync(path!).readUInt32LE(8)).toBe(2);
  expect(readProject(path!).history.undone).toHaveLength(undone + 1);

  await service.project.close();
  await service.project.open({ path: path! });
  while (undone-- > 0) await service.project.redo();
  expect(project().document).toEqual(document);
});
