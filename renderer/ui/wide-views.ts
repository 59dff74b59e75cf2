import type { InjectionKey, Ref } from 'vue';

export interface WideViewEntry {
  id: string;
  title: string;
  /** Takes the node table's room as well. */
  tall: boolean;
}

/** The tabs of the middle area, beside the graph's. No active view means the graph. */
export interface WideViews {
  entries: Ref<WideViewEntry[]>;
  active: Ref<string | undefined>;
}

export const wideViewsKey: InjectionKey<WideViews> = Symbol('wide views');
export const WIDE_VIEWS_ELEMENT = 'wide-views';
