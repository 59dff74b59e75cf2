import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunkIdsIn } from '../../../core/project/chunks';
import { createDocument, type ProjectDocument } from '../../../core/project/document';
import { advance, describeEdit, type History } from '../../../core/project/history';
import { addQuestion } from '../../../core/project/question-edits';
import { rewriteHistory } from '../../../core/project/rewrite-history';

const edits: ((draft: ProjectDocument, n: number) => unknown)[] = [
  (draft, n) => draft.questions.at(-1)!.answers.push({ id: `n${n}`, status: 'answered', label: n, time: 0 }),
  (draft, n) => draft.questions[0].answers.splice(n % 3, 1),
  (draft, n) => draft.questions[0].answers.forEach((answer) => (answer.label = n)),
  (draft, n) => addQuestion(draft, { id: `q${n}`, goal: 'values' }),
  (draft) => draft.questions.length > 1 && draft.questions.shift(),
  (draft, n) => (draft.network = { $chunk: `network ${n}` }),
  (draft, n) => (n % 2 ? (draft.report.title = `${n}`) : delete draft.report.title),
];

/** Every state, oldest first. */
function statesOf(history: History) {
  while (history.done.length > 0) history = advance(history, [{ kind: 'undo' }]);
  const states = [history.document];
  while (history.undone.length > 0) states.push((history = advance(history, [{ kind: 'redo' }])).document);
  return states;
}

/** Renames a field that the steps reach into, and changes what it holds. */
function rewrite({ questions, ...rest }: ProjectDocument) {
  const asked = questions.map(({ answers, ...own }) => ({ ...own, said: answers.map(({ label }) => ({ label })) }));
  return { ...rest, asked } as unknown as ProjectDocument;
}

test('undo and redo lead through the rewritten states', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(50)), { size: 'medium' }),
      fc.nat(5),
      (made, undos) => {
        let history: History = { document: createDocument('Test', { $chunk: 'first' }), done: [], undone: [] };
        for (const [edit, n] of made) {
          const change = describeEdit(history.document, 'edit', (draft) => edit(draft, n));
          if (change) history = advance(history, [change]);
        }
        history = advance(history, Array(Math.min(undos, history.done.length)).fill({ kind: 'undo' }));

        const rewritten = rewriteHistory(history, rewrite);
        expect(rewritten.document).toEqual(rewrite(history.document));
        expect(statesOf(rewritten)).toEqual(statesOf(history).map(rewrite));
        expect(chunkIdsIn(rewritten)).toEqual(chunkIdsIn(history));
      },
    ),
  );
});
