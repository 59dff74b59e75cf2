<script setup lang="ts">
import { computed } from 'vue';
import { useProject } from '../../app/project';
import { formatNumber } from '../../ui';
import AnswerMark from './AnswerMark.vue';
import { useLabelStore } from './store';

const MOST_SHOWN = 16;

const { nodes, weights } = defineProps<{
  title: string;
  nodes: Int32Array;
  /** What each node counts for in a measurement. */
  weights?: Float64Array;
}>();

const project = useProject();
const store = useLabelStore();

const labelAt = (at: number): number | string | undefined =>
  store.answerOf({ id: project.network!.ids[nodes[at]] })?.label;
const answered = computed(() => Array.from(nodes.keys()).filter((at) => labelAt(at) !== undefined));

/** Those with answers first. */
const chips = computed(() => {
  const places = new Set([...answered.value.slice(0, MOST_SHOWN), ...nodes.subarray(0, MOST_SHOWN).keys()]);
  return [...places].slice(0, MOST_SHOWN).map((at) => ({
    id: project.network!.ids[nodes[at]],
    name: typeof labelAt(at) === 'number' ? project.captionOf(nodes[at]) : project.nameOf(nodes[at]),
    label: labelAt(at),
    weight: weights?.[at],
  }));
});
</script>

<template>
  <div class="small">
    <h3 class="muted">
      {{ title
      }}<template v-if="answered.length > 0 && answered.length < nodes.length"
        >, {{ formatNumber(answered.length) }} answered</template
      >
    </h3>
    <div class="row wrap chips">
      <button
        v-for="(chip, at) in chips"
        :key="at"
        class="plain row chip"
        type="button"
        @click="store.turnTo({ id: chip.id })"
      >
        <span v-if="chip.weight !== undefined" class="muted">{{ formatNumber(chip.weight, 2) }} ×</span>
        <span class="ellipsis" :title="chip.name">{{ chip.name }}</span>
        <AnswerMark class="answer" :label="chip.label" />
      </button>
      <span v-if="nodes.length > chips.length" class="muted"
        >and {{ formatNumber(nodes.length - chips.length) }} more</span
      >
    </div>
  </div>
</template>

<style scoped>
h3 {
  margin-bottom: 4px;
  font: inherit;
}
.chips {
  gap: 4px;
}
.chip {
  gap: 4px;
  max-width: 100%;
  min-height: 24px;
  padding: 0 8px;
  border-radius: 12px;
  background: var(--sunken);
}
.answer {
  flex: none;
  max-width: 120px;
}
.chip:hover {
  background: var(--accent-soft);
}
</style>
