import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Explanation } from '../../../core/contract/label';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { useEstimates } from './estimates-store';
import { follow } from './follow';
import { useLabelStore } from './store';
import { useSubjectStore } from './subject/store';

/** Why the node on the card has its estimate. */
export const useExplanation = defineStore('label-explanation', () => {
  const project = useProject();
  const label = useLabelStore();
  const views = useSubjectStore();
  const results = useEstimates();

  /** An answered node is not explained: its own answer would be the reason. */
  const id = computed(() => {
    const { node, estimates } = views;
    const isEstimated = node !== undefined && estimates?.evidence[node] && views.labelOf(node) === undefined;
    return isEstimated ? project.network!.ids[node] : undefined;
  });

  const latest = shallowRef<{ id: string; estimates: object; explanation: Explanation }>();
  // The worker takes one job at a time, and the estimates and the queue go first.
  const isBusy = computed(() => results.follower.running || label.follower.running);
  follow([id, isBusy, () => results.estimates], async () => {
    const asked = { id: id.value!, estimates: results.estimates! };
    if (id.value === undefined || isBusy.value) return;
    if (asked.id === latest.value?.id && asked.estimates === latest.value.estimates) return;
    latest.value = { ...asked, explanation: await service.label.explain({ id: asked.id }) };
  });

  const explanation = computed(() => {
    const isCurrent = latest.value?.id === id.value && latest.value?.estimates === results.estimates;
    return isCurrent ? latest.value?.explanation : undefined;
  });
  return { explanation };
});
