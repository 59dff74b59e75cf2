<script setup lang="ts">
import { refusals } from './entry';

defineProps<{ label: string; help?: string; disabled?: boolean }>();
const model = defineModel<boolean>();
</script>

<template>
  <label class="check" :class="{ disabled }">
    <input :key="refusals" v-model="model" type="checkbox" :disabled />
    <span class="grow">
      {{ label }}
      <span v-if="help" class="muted small help">{{ help }}</span>
    </span>
  </label>
</template>

<style scoped>
.check {
  display: flex;
  gap: 8px;
  cursor: pointer;
}
.disabled {
  color: var(--muted);
  cursor: default;
}
input {
  flex: none;
  width: 15px;
  height: 15px;
  margin: 2px 0 0;
  accent-color: var(--accent);
}
.help {
  display: block;
}
</style>
