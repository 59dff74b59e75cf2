<script setup lang="ts">
import { categoryColour } from '../../../core/charts/theme';
import { theme } from '../../ui';

/** A class's place among the question's classes. −1 draws an empty ring. */
defineProps<{ index: number }>();
</script>

<template>
  <span class="dot" :style="index >= 0 ? { background: categoryColour(theme, index), border: 0 } : undefined" />
</template>

<style scoped>
.dot {
  display: inline-block;
  flex: none;
  width: 9px;
  height: 9px;
  border: 1px solid var(--control-line);
  border-radius: 50%;
}
</style>
