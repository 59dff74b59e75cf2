<script setup lang="ts">
import { MapPinOff } from '@lucide/vue';
import { computed } from 'vue';
import { isAnswered } from '../../../../core/contract/label';
import { useProject } from '../../../app/project';
import { EmptyState } from '../../../ui';
import AnswerMark from '../AnswerMark.vue';
import { compassPoint, distanceText, placesAround } from './site-geometry';
import SiteMap from './SiteMap.vue';
import { useSubjectStore } from './store';
import SubjectHeading from './SubjectHeading.vue';

const NEAREST = 6;

const { node } = defineProps<{ node: number }>();
const project = useProject();
const subject = useSubjectStore();

const coordinates = computed(() => project.network!.coordinates!);
/** The other sites that have an answer, nearest first. */
const readings = computed(() => {
  const answered = project.nodesOf(project.question!.answers.filter(isAnswered).map(({ id }) => id));
  const others = answered.filter((other) => other !== node);
  return placesAround(coordinates.value, node, others).sort((a, b) => a.distance - b.distance);
});
const nearest = computed(() => readings.value.slice(0, NEAREST));
</script>

<template>
  <SubjectHeading :node class="heading" />
  <EmptyState v-if="Number.isNaN(coordinates.x[node])" :icon="MapPinOff" title="It has no position" />
  <template v-else>
    <SiteMap :node :coordinates :readings :near="readings.length < NEAREST ? undefined : nearest" />
    <section class="nearest" aria-label="Nearest readings">
      <p v-if="nearest.length === 0" class="muted">The readings nearest to this site will be listed here.</p>
      <button
        v-for="place in nearest"
        :key="place.node"
        class="plain card reading"
        type="button"
        @click="subject.turnTo(place.node)"
      >
        <span class="ellipsis muted small">{{ project.captionOf(place.node) }}</span>
        <AnswerMark :label="subject.labelOf(place.node)" />
        <span class="muted small"
          >{{ distanceText(place.distance, coordinates.geographic) }} {{ compassPoint(place) }}</span
        >
      </button>
    </section>
  </template>
</template>

<style scoped>
.heading {
  padding: 0 4px;
}
.nearest {
  display: grid;
  grid-template-columns: repeat(v-bind(NEAREST), minmax(0, 1fr));
  align-items: center;
  gap: 8px;
  height: 70px;
}
.nearest > p {
  grid-column: 1 / -1;
  text-align: center;
}
.reading {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  padding: 5px 10px;
  font-size: 15px;
}
.reading:hover {
  border-color: var(--accent);
}
</style>
