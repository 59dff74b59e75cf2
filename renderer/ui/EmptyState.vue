<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ icon: Component; title: string }>();
</script>

<template>
  <div class="empty stack">
    <span class="ring"><component :is="icon" :size="20" :stroke-width="1.6" /></span>
    <strong>{{ title }}</strong>
    <p class="muted"><slot /></p>
    <div v-if="$slots.actions" class="row wrap"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty {
  align-items: center;
  gap: 6px;
  max-width: 380px;
  margin: auto;
  padding: 28px 20px;
  text-align: center;
}
.ring {
  display: grid;
  place-items: center;
  width: 42px;
  height: 42px;
  margin-bottom: 10px;
  border-radius: 50%;
  background: var(--accent-soft);
  color: var(--accent);
  outline: 1px solid var(--line);
  outline-offset: 5px;
}
.row {
  justify-content: center;
  margin-top: 6px;
}
</style>
