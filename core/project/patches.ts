import { freeze, type Patch as FieldPatch } from 'immer';

type Path = FieldPatch['path'];

/** In the list at `path`, puts `items` in place of the `remove` items from index `at` on. */
export interface Splice {
  op: 'splice';
  path: Path;
  at: number;
  remove: number;
  items: unknown[];
}

export type Patch = FieldPatch | Splice;

type Container = Record<string | number, unknown>;

/**
 * A frozen copy of `root` with the patches applied. Each object or list on their paths is copied once, and all else is
 * shared, the patches' values included. (immer's own function clones those, and knows no splice.)
 */
export function applyPatches<Root>(root: Root, patches: readonly Patch[]): Root {
  const copies = new Set<Container>();
  const top: Container = { root: freeze(root, true) };
  const ownedAt = (path: Path): Container =>
    ['root', ...path].reduce((parent: Container, key) => {
      if (!Object.hasOwn(parent, key)) throw new Error(`A patch's path does not exist: ${path.join('/')}`);
      const child = parent[key] as Container;
      if (!copies.has(child))
        copies.add((parent[key] = (Array.isArray(child) ? [...child] : { ...child }) as Container));
      return parent[key] as Container;
    }, top);

  for (const patch of patches) {
    const parent = ownedAt(patch.path.slice(0, -1));
    const key = patch.path[patch.path.length - 1];
    if (patch.op === 'splice') {
      const list = ownedAt(patch.path) as unknown as unknown[];
      const tail = list.splice(patch.at).slice(patch.remove);
      // Not as arguments of one call, of which there can be only so many.
      for (const item of [...freeze(patch.items, true), ...tail]) list.push(item);
    } else if (patch.op === 'remove') {
      if (Array.isArray(parent)) parent.splice(Number(key), 1);
      else delete parent[key];
    } else if (patch.op === 'add' && Array.isArray(parent)) {
      parent.splice(Number(key), 0, freeze(patch.value, true));
    } else {
      parent[key] = freeze(patch.value, true);
    }
  }
  copies.forEach((copy) => Object.freeze(copy));
  return top.root as Root;
}

/** Each splice moves the rest of the list, so past this many it is cheaper to replace the rest in one. */
const MOST_SPLICES = 16;
/** How far to look for the place where the two lists agree again. */
const LOOK_AHEAD = 64;

/** Splices that turn `before` into `after`, and back. Items are compared by identity. */
export function spliceBetween(
  path: Path,
  before: readonly unknown[],
  after: readonly unknown[],
): { patches: Splice[]; inverse: Splice[] } {
  let [beforeEnd, afterEnd] = [before.length, after.length];
  while (beforeEnd > 0 && afterEnd > 0 && before[beforeEnd - 1] === after[afterEnd - 1])
    [beforeEnd, afterEnd] = [beforeEnd - 1, afterEnd - 1];

  const patches: Splice[] = [];
  const inverse: Splice[] = [];
  for (let from = 0, to = 0; from < beforeEnd || to < afterEnd;) {
    if (from < beforeEnd && to < afterEnd && before[from] === after[to]) {
      from++;
      to++;
      continue;
    }
    const [older, newer] = [before.slice(from, beforeEnd), after.slice(to, afterEnd)];
    const [removed, added] = (patches.length < MOST_SPLICES && firstShared(older, newer)) || [
      older.length,
      newer.length,
    ];
    patches.push({ op: 'splice', path, at: to, remove: removed, items: newer.slice(0, added) });
    inverse.unshift({ op: 'splice', path, at: to, remove: added, items: older.slice(0, removed) });
    from += removed;
    to += added;
  }
  return { patches, inverse };
}

function firstShared(older: unknown[], newer: unknown[]): [number, number] | undefined {
  const near = newer.slice(0, LOOK_AHEAD);
  const at = older.slice(0, LOOK_AHEAD).findIndex((item) => near.includes(item));
  return at < 0 ? undefined : [at, near.indexOf(older[at])];
}
