import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shallowRef } from 'vue';
import { AnswerDispatcher } from '../../../../renderer/features/label/dispatcher';

const settle = () => new Promise((resolve) => setImmediate(resolve));

/** A dispatcher whose disk writes only when told to. */
function openDispatcher() {
  const saved = shallowRef<[id: string, label: unknown][]>([]);
  const writes: ((error?: Error) => void)[] = [];
  const isDone = ({ id }: { id: string }) => saved.value.some(([done]) => done === id);
  const dispatcher = new AnswerDispatcher(isDone, async (entry) => {
    await new Promise((resolve, reject) => writes.push((error) => (error ? reject(error) : resolve(undefined))));
    saved.value =
      entry.kind === 'reply' ? [...saved.value, [entry.subject!.id, entry.reply.label]] : saved.value.slice(0, -1);
  });
  return {
    dispatcher,
    saved,
    type: (label: number) => dispatcher.reply({ status: 'answered', label }),
    async write(error?: Error) {
      writes.shift()?.(error);
      await settle();
    },
    replan(ids: string[]) {
      const items = ids.map((id) => ({ id, origin: 'method' as const, reason: '', informed: [] }));
      dispatcher.line.receive({ items, measurements: false }, [], true);
      void dispatcher.outbox.flush();
    },
  };
}

test('however keys, writes, failures and new plans interleave, no answer is lost or given to another node', async () => {
  const events = fc.array(fc.oneof(fc.constantFrom('key', 'key', 'write', 'write', 'fail'), fc.nat(40)), {
    maxLength: 40,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(events, async (script) => {
      const { dispatcher, saved, type, write, replan } = openDispatcher();
      /** For each key, the node that was on the screen for it, if one was. */
      const meant: (string | undefined)[] = [];
      for (const event of script) {
        const card = dispatcher.shown.value?.id;
        if (event === 'key') {
          meant.push(dispatcher.line.promised.value[dispatcher.outbox.entries.value.length]?.id);
          type(meant.length - 1);
        } else if (event === 'write') {
          await write();
        } else {
          if (event === 'fail') await write(new Error('The disk is full.')).then(() => void dispatcher.outbox.retry());
          else replan([event, event + 1, event + 2].map(String));
          expect(dispatcher.shown.value?.id).toBe(card ?? dispatcher.shown.value?.id);
        }
      }
      replan(meant.map((_, at) => `late ${at}`));
      for (let count = 0; count < meant.length; count++) await write();

      expect(saved.value).toEqual(meant.map((id, key) => [id ?? expect.any(String), key]));
      expect(new Set(saved.value.map(([id]) => id)).size).toBe(meant.length);
    }),
  );
});

test('a key behind an undo answers the node that the undo brings back', async () => {
  const { dispatcher, saved, type, write, replan } = openDispatcher();
  replan(['a', 'b', 'c']);
  type(1);
  dispatcher.outbox.add({ kind: 'undo' });
  type(2);
  for (let count = 0; count < 3; count++) await write();
  expect(saved.value).toEqual([['a', 2]]);
});

test('a chosen node takes one key, and stays on the card until that is saved', async () => {
  const { dispatcher, saved, type, write, replan } = openDispatcher();
  replan(['a', 'b']);
  dispatcher.choose({ id: 'z' });
  type(1);
  type(2);
  expect(dispatcher.shown.value?.id).toBe('z');
  await write();
  await write();
  expect(saved.value).toEqual([
    ['z', 1],
    ['a', 2],
  ]);
  expect(dispatcher.shown.value?.id).toBe('b');
});
