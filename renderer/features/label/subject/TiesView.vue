<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { NodeTies, Tie } from '../../../../core/contract/view';
import { service } from '../../../app/client';
import { useProject } from '../../../app/project';
import { useSubjectStore } from './store';
import SubjectHeading from './SubjectHeading.vue';
import TieList from './TieList.vue';
import TieTimeline from './TieTimeline.vue';

const { node } = defineProps<{ node: number }>();
const project = useProject();
const subject = useSubjectStore();

/** The heading is drawn from this too, so one node's ties never stand under another's name. */
const shown = shallowRef<NodeTies>();
watch(
  () => node,
  async (asked) => {
    const found = await service.view.ties({ network: project.document!.network, node: asked });
    if (asked === node) shown.value = found;
  },
  { immediate: true },
);

const groups = computed(() => {
  const { signed, ties } = shown.value!;
  const titles: [Tie['direction'], string][] = [
    ['in', signed ? 'Received' : 'Incoming'],
    ['out', signed ? 'Given' : 'Outgoing'],
    [undefined, 'Neighbours'],
  ];
  const directed = ties.some(({ direction }) => direction);
  return titles
    .map(([direction, title]) => ({ direction, title, ties: ties.filter((tie) => tie.direction === direction) }))
    .filter(({ direction, ties }) => (direction ? directed : ties.length > 0 || !directed));
});
const dated = computed(() => shown.value!.ties.some(({ time }) => time !== undefined));
</script>

<template>
  <template v-if="shown">
    <SubjectHeading :node="shown.node" class="heading" />
    <TieTimeline v-if="dated" :lanes="groups.filter(({ direction }) => direction)" :signed="shown.signed" />
    <div :key="shown.node" class="cards">
      <TieList
        v-for="group in groups"
        :key="group.title"
        v-bind="group"
        :signed="shown.signed"
        @select="subject.turnTo"
      />
    </div>
  </template>
</template>

<style scoped>
.heading {
  padding: 0 4px;
}
.cards {
  align-items: start;
}
</style>
