import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { attributeText, questionOf, type Network } from '../../core/contract';
import { roundsFingerprint, withRounds } from '../../core/contract/project';
import { projectState } from './client';
import { loadNetwork, type LoadedNetwork } from './network';
import { reportError } from './notices';

/** The read-only copy of the open project. It changes only when the service says so. */
export const useProject = defineStore('project', () => {
  const loaded = shallowRef<LoadedNetwork>();
  const networkKey = computed(
    () => projectState.value && `${projectState.value.session} ${projectState.value.document.network.$chunk}`,
  );

  watch(
    networkKey,
    (key) => {
      loaded.value = undefined;
      if (!key) return;
      loadNetwork(projectState.value!.document.network).then(
        (result) => key === networkKey.value && (loaded.value = result),
        (error) => key === networkKey.value && reportError(error),
      );
    },
    { immediate: true, flush: 'sync' },
  );

  const document = computed(() => projectState.value?.document);
  const question = computed(() => document.value && questionOf(document.value));
  // Not computed from the document, every edit of which would then give a new network to draw.
  const seen = shallowRef<Network>();
  watch(
    [loaded, () => document.value && roundsFingerprint(document.value, question.value!)],
    () =>
      (seen.value =
        loaded.value && document.value && withRounds(loaded.value.network, document.value, question.value!)),
    { flush: 'sync' },
  );
  const network = computed(() => seen.value);
  const names = computed(() => network.value?.attributes.find(({ name }) => name === network.value?.nameAttribute));

  /** What people call the node: its name where the file gives one, or else its id. */
  const nameOf = (node: number): string =>
    (names.value && attributeText(names.value, node)) || (network.value?.ids[node] ?? '');

  return {
    state: computed(() => projectState.value),
    document,
    /** Changes when the network does. */
    networkKey,
    question,
    /** Absent while it loads. It is the document's own as the question sees it, without its weights, arcs and ties. */
    network,
    hasTies: computed(() => loaded.value?.hasTies ?? false),
    /** The ids of the network, once it has loaded. */
    nodes: computed(() => loaded.value?.nodes),
    nodeOf: (id: string): number | undefined => loaded.value?.nodes.get(id),
    /** The nodes that the network has, of these ids. */
    nodesOf: (ids: readonly string[]): number[] => ids.flatMap((id) => loaded.value?.nodes.get(id) ?? []),
    nameOf,
    /** The name for beside a rank or a value, with which a bare number would be confused. */
    captionOf: (node: number): string => nameOf(node).replace(/^\d+$/, 'Node $&'),
  };
});
