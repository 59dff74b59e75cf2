<script setup lang="ts">
import { computed } from 'vue';
import { markWords, type WeighedWord } from './marked-words';

const { text, words } = defineProps<{ text: string; words: readonly WeighedWord[] }>();
const runs = computed(() => markWords(text, words));
</script>

<template>
  <template v-for="(run, at) in runs" :key="at">
    <mark v-if="run.weight" :class="run.weight > 0 ? 'for' : 'against'" :style="{ '--weight': Math.abs(run.weight) }">{{
      run.text
    }}</mark>
    <template v-else>{{ run.text }}</template>
  </template>
</template>

<style scoped>
/* Marks arrive after the text, so they take no room: no line may move under the reader's eye. */
mark {
  --tint: color-mix(in srgb, var(--ink) calc(9% + 19% * var(--weight)), transparent);
  border-radius: 2px;
  background: var(--tint);
  box-shadow: 0 0 0 1.5px var(--tint);
  color: inherit;
  text-decoration: underline 1.5px var(--ink);
  text-underline-offset: 4px;
}
.for {
  --ink: var(--accent);
}
.against {
  --ink: var(--pick);
  text-decoration-style: dotted;
}
</style>
