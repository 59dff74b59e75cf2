<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ icon: Component; label: string; shortcut?: string }>();
</script>

<template>
  <button
    class="plain icon-button"
    type="button"
    :aria-label="label"
    :title="shortcut ? `${label} (${shortcut})` : label"
  >
    <component :is="icon" :size="16" :stroke-width="1.75" />
  </button>
</template>

<style scoped>
.icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: 26px;
  height: 26px;
  border-radius: var(--radius);
  color: var(--muted);
}
.icon-button:hover:enabled {
  background: var(--hover);
  color: var(--text);
}
.icon-button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
.icon-button:disabled {
  opacity: 0.35;
  cursor: default;
}
</style>
