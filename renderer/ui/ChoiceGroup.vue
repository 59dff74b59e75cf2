<script setup lang="ts" generic="Value">
import { useId, type Component } from 'vue';

defineProps<{
  label: string;
  options: readonly { value: Value; label: string; note?: string; icon?: Component; disabled?: boolean }[];
  /** One choice a line, with its note. Otherwise the choices stand side by side, like tabs. */
  stacked?: boolean;
}>();
const model = defineModel<Value>();
const name = useId();
</script>

<template>
  <div class="choices" :class="stacked ? 'stacked' : 'inline'" role="radiogroup" :aria-label="label">
    <label v-for="(option, at) in options" :key="at" class="choice row">
      <input v-model="model" type="radio" :name :value="option.value" :disabled="option.disabled" />
      <component :is="option.icon" v-if="option.icon" :size="15" class="icon" />
      <span :class="{ ellipsis: !stacked }">
        {{ option.label }}
        <span v-if="option.note" class="muted small note">{{ option.note }}</span>
      </span>
    </label>
  </div>
</template>

<style scoped>
.choices {
  display: flex;
}
.choice {
  position: relative;
  min-width: 0;
  border: 1px solid transparent;
  border-radius: var(--radius);
}
input {
  position: absolute;
  inset: -1px;
  margin: 0;
  border-radius: inherit;
  appearance: none;
  cursor: pointer;
}
.choice:has(:disabled) {
  opacity: 0.5;
}
.icon {
  flex: none;
  color: var(--muted);
}
.choice:has(:checked) .icon {
  color: var(--accent);
}
.note {
  display: block;
  font-weight: 400;
}
.inline {
  padding: 2px;
  border-radius: 8px;
  background: var(--sunken);
}
.inline .choice {
  flex: 1 1 auto;
  justify-content: center;
  gap: 5px;
  padding: 3px 6px;
  color: var(--muted);
  font-weight: 500;
}
.inline .choice:has(:checked) {
  border-color: var(--line);
  background: var(--surface);
  color: var(--text);
}
.stacked {
  flex-direction: column;
  gap: 4px;
}
.stacked .choice {
  padding: 5px 10px;
  border-color: var(--line);
}
.stacked .choice:hover {
  border-color: var(--control-line);
}
.stacked .choice:has(:checked) {
  border-color: var(--accent);
  background: var(--accent-soft);
  font-weight: 500;
}
</style>
