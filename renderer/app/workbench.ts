import { defineStore } from 'pinia';
import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue';
import type { Colouring, Marks, Newcomer } from '../../core/charts/graph/scene';
import { useProject } from './project';

export const stepIds = ['start', 'data', 'plan', 'label', 'evaluate', 'arrivals', 'report'] as const;
export type StepId = (typeof stepIds)[number];

/** A column that a step adds to the node table. */
export interface NodeColumn {
  title: string;
  /** One for each node: a number or NaN, or with `names`, an index into them or −1. */
  values: ArrayLike<number>;
  names?: readonly string[];
  format?(value: number): string;
}

/** What a step adds to the graph and the node table. */
export interface StepView {
  /** Offered under "Colour by", before the attributes. The first is shown unless the analyst chooses another. */
  colourings?: readonly Colouring[];
  marks?: readonly Marks[];
  highlight?: ArrayLike<number>;
  newcomer?: Newcomer;
  columns?: readonly NodeColumn[];
}

const STEP_KEY = 'sonde.step';

/** Where the analyst is and what they have selected. The graph, the table and the steps share it. */
export const useWorkbench = defineStore('workbench', () => {
  const project = useProject();
  const remembered = stepIds.find((id) => id === sessionStorage.getItem(STEP_KEY));
  const step = ref<StepId>(project.state ? (remembered ?? 'plan') : 'start');
  const selection = shallowRef<readonly number[]>([]);
  const framed = shallowRef<{ nodes?: ArrayLike<number> }>();
  const viewSource = shallowRef<() => StepView>();
  /** A graph file that the analyst has opened or dropped. The Data step takes it from here. */
  const incomingFile = ref<string>();
  /** A file of ratings that was opened as a graph. The Arrivals step takes it from here. */
  const incomingRatings = ref<string>();
  /** A file of labels that was opened as a graph. The Label step takes it from here. */
  const incomingLabels = ref<string>();

  watch(step, (id) => sessionStorage.setItem(STEP_KEY, id));
  watch(
    () => project.network,
    () => (selection.value = []),
    { flush: 'sync' },
  );
  watch(
    () => project.state?.session,
    (session) => session ?? (step.value = 'start'),
  );

  /** With `adding`, the nodes join the selection; a single one that is in it already leaves it. */
  function select(nodes: readonly number[], adding = false): void {
    if (!adding) selection.value = nodes;
    else if (nodes.length === 1 && selection.value.includes(nodes[0]))
      selection.value = selection.value.filter((node) => node !== nodes[0]);
    else selection.value = [...new Set([...selection.value, ...nodes])];
  }

  /** Zooms the graph to these nodes, or to all. */
  function frame(nodes?: ArrayLike<number>): void {
    framed.value = { nodes };
  }

  const view = computed(() => (project.network && viewSource.value?.()) ?? {});
  return { step, selection, select, framed, frame, viewSource, view, incomingFile, incomingRatings, incomingLabels };
});

/** Shows a step's view for as long as the calling component lives. It is asked for only while the network is loaded. */
export function useStepView(source: () => StepView): void {
  const workbench = useWorkbench();
  workbench.viewSource = source;
  onScopeDispose(() => {
    if (workbench.viewSource === source) workbench.viewSource = undefined;
  });
}
