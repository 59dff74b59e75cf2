import { cleanText } from '../bytes';
import type { Draft } from '../draft';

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

  constructor(private readonly draft: Draft) {}

  declare(domain: string, id: string, name: string, line: number): Key {
    const key = { name: name || id, line };
    if (domain === 'node' || domain === 'all') this.keys.node.set(id, key);
    if (domain === 'edge' || domain === 'all') this.keys.edge.set(id, key);
    this.draft.checkCells(Math.max(this.keys.node.size, this.keys.edge.size), 0);
    return key;
  }

  /** A value under an undeclared key is kept under the key's id. @returns whether the key was declared */
  set(owner: Owner, id: string, index: number, text: string, line: number): boolean {
    const key = this.keys[owner].get(id);
    const name = key?.name ?? id;
    if (owner === 'node') this.draft.setNodeText(name, index, cleanText(text));
    else this.draft.edgeColumn(name).set(index, text.trim(), line);
    return key !== undefined;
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
