<script setup lang="ts">
import type { Fact } from './columns';

defineProps<{ facts: readonly Fact[] }>();
</script>

<template>
  <dl v-if="facts.length > 0" class="facts" tabindex="0">
    <div v-for="({ name, text }, at) in facts" :key="at" class="fact">
      <dt class="muted ellipsis" :title="name">{{ name }}</dt>
      <dd dir="auto">{{ text }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.facts {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 18px;
  /* Hundreds of columns must not push the rest out of sight. */
  max-height: 132px;
  overflow: hidden auto;
}
.fact {
  display: flex;
  flex-wrap: wrap;
  column-gap: 6px;
  min-width: 0;
  font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere;
}
</style>
