import type { Layout } from '../graph/layout/revision';
import type { ChunkRef } from './chunks';

/** What the view feature saves in the project. */
export interface ViewState {
  /** Kept, so that the picture stays the same in every later version. `network` is the id of the chunk it was made for. */
  layout?: { network: string; content: ChunkRef<Layout> };
}

export function emptyViewState(): ViewState {
  return {};
}
