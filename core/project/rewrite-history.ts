import type { ProjectDocument } from './document';
import type { History, Step } from './history';
import { applyPatches, type Patch } from './patches';

/**
 * The history in which every state that undo and redo can reach has passed through `rewrite`, oldest first. The steps'
 * patches are worked out anew from the rewritten states, so `rewrite` need know nothing of them.
 */
export function rewriteHistory(
  { document, done, undone }: History,
  rewrite: (document: ProjectDocument) => ProjectDocument,
): History {
  let saved = applyPatches(
    document,
    done.toReversed().flatMap(({ inverse }) => inverse),
  );
  let rewritten = rewrite(saved);
  let present = rewritten;
  const steps = [...done, ...undone.toReversed()].map((step, at): Step => {
    const before = rewritten;
    // What is no undo step, such as the choice of question, is only in the present document.
    saved = at + 1 === done.length ? document : applyPatches(saved, step.patches);
    rewritten = rewrite(saved);
    if (at < done.length) present = rewritten;
    return { ...step, patches: difference(before, rewritten, []), inverse: difference(rewritten, before, []) };
  });
  return { document: present, done: steps.slice(0, done.length), undone: steps.slice(done.length).reverse() };
}

/** Patches that turn one value of plain data into another. */
function difference(from: unknown, to: unknown, path: Patch['path']): Patch[] {
  if (Object.is(from, to)) return [];
  if (Array.isArray(from) && Array.isArray(to)) return listDifference(from, to, path);
  if (!isRecord(from) || !isRecord(to)) return [{ op: 'replace', path, value: to }];
  // A reference is replaced whole, so that the step names the chunk and the file keeps it.
  if ('$chunk' in to) return from.$chunk === to.$chunk ? [] : [{ op: 'replace', path, value: to }];
  return Object.keys({ ...from, ...to }).flatMap((key): Patch[] =>
    key in to ? difference(from[key], to[key], [...path, key]) : [{ op: 'remove', path: [...path, key] }],
  );
}

function listDifference(from: unknown[], to: unknown[], path: Patch['path']): Patch[] {
  const same = (one: unknown, other: unknown): boolean => one === other || difference(one, other, path).length === 0;
  let [start, fromEnd, toEnd] = [0, from.length, to.length];
  while (start < fromEnd && start < toEnd && same(from[start], to[start])) start++;
  while (start < fromEnd && start < toEnd && same(from[fromEnd - 1], to[toEnd - 1]))
    [fromEnd, toEnd] = [fromEnd - 1, toEnd - 1];
  const items = to.slice(start, toEnd);
  if (fromEnd !== toEnd) return [{ op: 'splice', path, at: start, remove: fromEnd - start, items }];
  return items.flatMap((item, at) => difference(from[start + at], item, [...path, start + at]));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
