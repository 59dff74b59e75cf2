import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createClient } from '../../../../core/client/client';
import { decode, encode } from '../../../../core/codec';
import type { ProjectState } from '../../../../core/contract/protocol';
import { gridGraph } from '../../../../core/graph/generators';
import type { Network } from '../../../../core/graph/network';
import { createDocument, type ProjectDocument } from '../../../../core/project/document';
import { fingerprint, listDigester } from '../../../../core/project/fingerprint';
import { advance, describeEdit, type Change, type History } from '../../../../core/project/history';
import { createQuestion } from '../../../../core/project/question';
import { networkOf, startService } from '../../../support/service';
import { answer, openGrid, savedLabels, upTo } from './support';

const answerOf = (label: number) => ({ id: `n${label}`, status: 'answered' as const, label, time: 0 });

const recipes: Record<string, (value: number) => (draft: ProjectDocument) => void> = {
  push: (value) => (draft) => draft.questions[0].answers.push(answerOf(value)),
  fill: (value) => (draft) => (draft.questions[0].answers = upTo(4 * value).map(answerOf)),
  remove: (value) => (draft) => draft.questions[0].answers.splice(value, 1),
  move: (value) => (draft) => {
    const [question] = draft.questions;
    question.answers = [...question.answers.filter(({ label }) => label !== value), answerOf(value)];
  },
  note: (value) => (draft) => Object.assign(draft.questions[0].answers[value] ?? {}, { note: 'checked twice' }),
  reverse: () => (draft) => draft.questions[0].answers.reverse(),
  rename: (value) => (draft) => (draft.name = `Name ${value}`),
  ask: (value) => (draft) => {
    draft.questions[0].answers.push(answerOf(value));
    draft.questions.unshift(createQuestion(`q${value}`, 'New', 'values'));
  },
};

test('undo and redo move along the line of earlier documents, live and when replayed from the log', () => {
  const actions = fc.tuple(fc.constantFrom(...Object.keys(recipes), 'undo', 'undo', 'redo'), fc.nat(30));
  fc.assert(
    fc.property(fc.array(actions, { maxLength: 40, size: 'max' }), (script) => {
      const start: History = { document: createDocument('Start', { $chunk: 'graph' }), done: [], undone: [] };
      const line = [structuredClone(start.document)];
      const log: Change[] = [];
      let [history, at] = [start, 0];
      for (const [action, value] of script) {
        if ((action === 'undo' && at === 0) || (action === 'redo' && at === line.length - 1)) continue;
        const recipe = recipes[action]?.(value);
        const change = recipe ? describeEdit(history.document, action, recipe) : ({ kind: action } as Change);
        if (!change) continue;
        at += action === 'undo' ? -1 : 1;
        if (recipe) {
          line.splice(at, Infinity, structuredClone(line[at - 1]));
          recipe(line[at]);
        }
        log.push(decode(encode(change)));
        history = advance(history, [change]);
        expect(history.document).toEqual(line[at]);
      }
      expect(advance(start, log).document).toEqual(line[at]);
    }),
  );
});

test('undo and redo outlive a restart and a compaction', async () => {
  const { opened, service, project, path } = await openGrid();
  for (const label of upTo(3)) await answer(opened, label);
  await service.project.undo();
  for (let round = 0; round < 6; round++) {
    await opened.edit('', (draft, store) => Object.assign(draft, { ballast: store(new Uint8Array(1e6)) }), {
      undoable: false,
    });
  }
  await service.project.close();
  expect(statSync(path).size).toBeLessThan(4e6);

  await service.project.open({ path });
  expect(project()).toMatchObject({ undo: 'answer 1', redo: 'answer 2' });
  await service.project.redo();
  expect(savedLabels(path)).toEqual([0, 1, 2]);
  for (let step = 0; step < 4; step++) await service.project.undo();
  expect(savedLabels(path)).toEqual([]);
});

test('edits of one group are undone together', async () => {
  const { opened, service, project } = await openGrid();
  for (const name of ['A', 'Ab', 'Abc']) await opened.edit('type', (draft) => (draft.name = name), { group: 'name' });
  await service.project.undo();
  expect(project().document.name).toBe('Test');
  await service.project.redo();
  expect(project().document.name).toBe('Abc');
});

test('giving or correcting an answer writes neither the graph nor the other answers again', async () => {
  const { opened, path } = await openGrid(100);
  await opened.edit('fill', recipes.fill(1250));
  await opened.edit('rename', recipes.rename(1));
  for (const recipe of [recipes.push(5000), recipes.move(17), recipes.remove(3)]) {
    const before = statSync(path);
    await opened.edit('answer', recipe);
    expect(statSync(path).ino).toBe(before.ino);
    expect(statSync(path).size - before.size).toBeLessThan(1000);
  }
});

test('a recipe that throws changes nothing', async () => {
  const { opened, project, path } = await openGrid();
  const failing = opened.edit('fail', (draft) => {
    draft.questions[0].answers.push(answerOf(1));
    throw new Error('halfway');
  });
  await expect(failing).rejects.toThrow('halfway');
  expect(project().revision).toBe(0);
  expect(savedLabels(path)).toEqual([]);
});

test('a network comes back from the file as it went in', async () => {
  const network: Network = {
    ids: ['__proto__', '007', '<b>', '東京 😀'],
    graph: gridGraph(2, 2),
    arcs: {
      sources: Int32Array.of(9, 0, 1).subarray(1),
      targets: Int32Array.of(1, 0),
      weights: Float64Array.of(1e-300, 0.1),
    },
    attributes: [
      { name: 'constructor', kind: 'number', values: Float64Array.of(NaN, -0, Infinity, 1 / 3) },
      { name: '', kind: 'text', values: ['', '=1+2', '\ufeffa\r\nb', 'é'.repeat(500)] },
    ],
  };
  const { service, project, chunk, opened } = await startService({ network });
  await service.project.close();
  await service.project.open({ path: opened.path! });
  expect(await chunk(project().document.network)).toEqual(network);
});

test("a window's copy follows the project, and untouched parts keep their identity", async () => {
  const { host, opened, service, project } = await openGrid();
  let copy: ProjectState | undefined;
  createClient(
    (events) => host.connect(events),
    () => 'job',
    { onProject: (state) => (copy = state) },
  );
  const { report } = copy!.document;
  await answer(opened, 0);
  await service.project.addQuestion({ goal: 'classes' });
  await service.project.undo();
  expect(copy).toEqual(project());
  expect(copy!.document.report).toBe(report);
});

test('a new project has a file at once, under a safe name that is not taken', async () => {
  const { host, service, folder } = await startService();
  const network = networkOf(gridGraph(2, 2));
  for (const name of ['../a/b', 'Roads', 'Roads', 'CON']) await host.createProject({ name, network });
  await service.project.close();
  expect(readdirSync(folder).sort()).toEqual([
    '.recent.json',
    'Project CON.sonde',
    'Roads 2.sonde',
    'Roads.sonde',
    'a b.sonde',
  ]);
  expect((await service.project.recent()).map(({ path }) => basename(path)).slice(0, 2)).toEqual([
    'Project CON.sonde',
    'Roads 2.sonde',
  ]);
});

test('"save as" moves the work, and a copy leaves deleted text behind', async () => {
  const { opened, service, path, folder } = await openGrid();
  await answer(opened, 0);
  await service.project.saveAs({ path: join(folder, 'moved.sonde') });
  await answer(opened, 1);
  await answer(opened, 2, 'a private remark');
  await service.project.undo();
  await service.project.saveCopy({ path: join(folder, 'copy.sonde') });
  expect([path, join(folder, 'moved.sonde'), join(folder, 'copy.sonde')].map(savedLabels)).toEqual([
    [0],
    [0, 1],
    [0, 1],
  ]);
  expect(readFileSync(join(folder, 'copy.sonde')).includes('private')).toBe(false);
});

test('questions keep their own goal and answers', async () => {
  const { opened, service, project } = await openGrid();
  await answer(opened, 0);
  const question = await service.project.addQuestion({ goal: 'classes' });
  await service.project.updateQuestion({ goal: 'positives', positiveClass: 'fraud' });
  expect(project().document.questions).toMatchObject([
    { goal: 'values', answers: [{ label: 0 }] },
    { name: 'Question 2', goal: 'positives', classes: ['fraud'], answers: [] },
  ]);
  await service.project.removeQuestion({ question });
  await expect(service.project.removeQuestion({ question: 'first' })).rejects.toThrow('needs one question');
});

test('a fingerprint survives saving, ignores the order of keys, and tells different values apart', () => {
  expect(fingerprint({ a: 1, b: 2, c: undefined })).toBe(fingerprint({ b: 2, a: 1 }));
  const values = [
    1,
    '1',
    [1],
    [[1]],
    ['a', 'b'],
    ['ab'],
    { a: 1 },
    { a: { b: 1 } },
    null,
    undefined,
    Float64Array.of(1),
    Float64Array.of(2),
  ];
  expect(new Set(values.map((value) => fingerprint(value))).size).toBe(values.length);
  for (const value of values) expect(fingerprint(decode(encode(value)))).toBe(fingerprint(value));
});

test('a long list has the fingerprint of its items, and only what follows a change is read again', () => {
  let reads = 0;
  const digest = listDigester(({ id }) => (reads++, id));
  const items = Array.from({ length: 10_240 }, (_, id) => ({ id }));
  for (const list of [items, items.with(3000, { id: -1 }), items.slice(0, 2048), [], items.slice(1), items])
    expect(fingerprint(digest(list))).toBe(fingerprint(list.map(({ id }) => id)));
  reads = 0;
  expect(fingerprint(digest([...items, { id: 7 }]))).not.toBe(fingerprint(digest(items)));
  expect(reads).toBe(1);
});

test('every bundled example opens as a project of its own, as listed', async () => {
  const { service, project, chunk, folder } = await startService();
  const examples = await service.project.examples();
  expect(examples.map(({ id }) => id)).toEqual(['abstracts', 'accounts', 'wells', 'karate', 'stations']);
  for (const { id, nodes, goal } of examples) {
    await service.project.openExample({ id });
    expect((await chunk(project().document.network)).ids).toHaveLength(nodes);
    expect(project().document.questions[0].goal).toBe(goal);
    expect(project().path).toContain(folder);
  }
});

test("undoing another question's answer names that question, and turns to it", async () => {
  const { service, project } = await openGrid();
  const second = await service.project.addQuestion({ name: 'Nitrate', goal: 'values' });
  await service.label.answer({ id: 'n1', label: 3 });
  expect(project().undo).toBe('answer "n1"');
  await service.project.selectQuestion({ question: 'first' });
  expect(project().undo).toBe('answer "n1" in "Nitrate"');
  await service.project.undo();
  expect([project().document.activeQuestion, project().redo]).toEqual([second, 'answer "n1"']);
});
