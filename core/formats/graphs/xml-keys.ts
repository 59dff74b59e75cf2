import { cleanText } from '../bytes';
import type { Draft } from '../draft';
import type { NumberCollector } from '../numbers';

export interface Key {
  readonly name: string;
  readonly line: number;
  /** The value of elements that give none. */
  fallback?: string;
}

type Owner = 'node' | 'edge';

/** The attributes that GraphML and GEXF declare at the top, and refer to by id. */
export class XmlKeys {
  private readonly keys: Record<Owner, Map<string, Key>> = { node: new Map(), edge: new Map() };
  private last: { owner?: Owner; id?: string; key?: Key; column?: NumberCollector } = {};

  constructor(private readonly draft: Draft) {}

  declare(domain: string, id: string, name: string, line: number): Key {
    const key = { name: name || id, line };
    this.last = {};
    if (domain === 'node' || domain === 'all') this.keys.node.set(id, key);
    if (domain === 'edge' || domain === 'all') this.keys.edge.set(id, key);
    this.draft.checkCells(Math.max(this.keys.node.size, this.keys.edge.size), 0);
    return key;
  }

  /** A value under an undeclared key is kept under the key's id. @returns whether the key was declared */
  set(owner: Owner, id: string, index: number, text: string, line: number): boolean {
    // One key often follows itself, and a comparison is cheaper than a look-up.
    if (owner !== this.last.owner || id !== this.last.id) this.last = { owner, id, key: this.keys[owner].get(id) };
    const { last } = this;
    const name = last.key?.name ?? id;
    if (owner === 'node') this.draft.setNodeText(name, index, cleanText(text));
    else (last.column ??= this.draft.edgeColumn(name)).set(index, text.trim(), line);
    return last.key !== undefined;
  }

  applyDefaults(): void {
    const { draft } = this;
    for (const { name, fallback } of this.keys.node.values()) {
      for (let node = 0; fallback && node < draft.ids.length; node++) {
        if (!draft.nodeData.get(name)?.texts[node]) draft.setNodeText(name, node, fallback);
      }
    }
    for (const { name, fallback, line } of this.keys.edge.values()) {
      if (!fallback) continue;
      const column = draft.edgeColumn(name);
      for (let edge = 0; edge < draft.edgeCount; edge++)
        if (!column.has(edge) && !column.set(edge, fallback, line)) break;
    }
  }
}
