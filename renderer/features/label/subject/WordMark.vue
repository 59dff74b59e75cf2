<script setup lang="ts">
/** From −1 to 1. */
defineProps<{ weight: number }>();
</script>

<template>
  <mark :class="weight > 0 ? 'for' : 'against'" :style="{ '--weight': Math.abs(weight) }"><slot /></mark>
</template>

<style scoped>
/* Marks arrive after the text, so they take no room: no line may move under the reader's eye. */
mark {
  --tint: color-mix(in srgb, var(--ink) calc(9% + 19% * var(--weight)), transparent);
  border-radius: 2px;
  background: var(--tint);
  box-shadow: 0 0 0 1.5px var(--tint);
  color: var(--text);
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
