<script setup lang="ts">
import { canVisit } from './commands';
import { steps } from './steps';
import { stepIds, useWorkbench } from '../app/workbench';

const workbench = useWorkbench();
</script>

<template>
  <nav class="rail" aria-label="Steps">
    <button
      v-for="(id, at) in stepIds"
      :key="id"
      class="plain step"
      type="button"
      :aria-current="workbench.step === id ? 'step' : undefined"
      :disabled="!canVisit(id)"
      :title="`${steps[id].purpose} (Alt+${at + 1})`"
      @click="workbench.step = id"
    >
      <span class="icon"><component :is="steps[id].icon" :size="18" :stroke-width="1.7" /></span>
      {{ steps[id].title }}
    </button>
  </nav>
</template>

<style scoped>
.rail {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding: 4px 6px;
  overflow: hidden auto;
}
.step {
  display: grid;
  justify-items: center;
  gap: 2px;
  padding: 4px 0;
  border-radius: 8px;
  color: var(--muted);
  font-size: 11.5px;
  font-weight: 500;
}
.icon {
  display: grid;
  place-items: center;
  width: 42px;
  height: 28px;
  border-radius: 14px;
  transition: background 0.12s;
}
.step:hover:enabled .icon {
  background: var(--hover);
}
.step[aria-current] {
  color: var(--text);
  font-weight: 600;
}
.step[aria-current]:enabled .icon {
  background: var(--accent);
  color: var(--on-accent);
}
.step:disabled {
  opacity: 0.4;
  cursor: default;
}
</style>
