<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { computed } from 'vue';
import type { Explanation } from '../../../core/contract/label';
import { capitalised } from '../../../core/wording';
import { useProject } from '../../app/project';
import NodeChips from './NodeChips.vue';

const { explanation } = defineProps<{ explanation: Explanation }>();
const project = useProject();

const like = computed(() =>
  Int32Array.from(project.nodesOf(explanation.like.filter(({ measurement }) => !measurement).map(({ id }) => id))),
);
</script>

<template>
  <section v-if="explanation.reasons.length > 0" class="stack small why" aria-label="Why">
    <ul>
      <li v-for="{ title, text, share } in explanation.reasons" :key="title" class="row reason">
        <component :is="share > 0 ? ArrowUp : ArrowDown" :size="13" :class="share > 0 ? 'for' : 'against'" />
        <p class="grow">{{ capitalised(title) }}: {{ text }}</p>
      </li>
    </ul>
    <NodeChips v-if="like.length > 0" title="The answers that it is most like" :nodes="like" />
  </section>
</template>

<style scoped>
.why {
  gap: 6px;
}
ul {
  padding: 0;
}
.reason {
  align-items: start;
  gap: 4px;
  overflow-wrap: anywhere;
}
.reason > svg {
  margin-top: 2px;
}
.for {
  color: var(--accent);
}
.against {
  color: var(--pick);
}
</style>
