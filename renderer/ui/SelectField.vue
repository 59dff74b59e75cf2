<script setup lang="ts" generic="Value">
import { ChevronDown } from '@lucide/vue';
import { refusals } from './entry';
import FormField from './FormField.vue';

defineProps<{
  label: string;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
  help?: string;
  fault?: string;
  disabled?: boolean;
}>();
const model = defineModel<Value>();
</script>

<template>
  <FormField v-slot="field" :label :help :error="fault">
    <div class="select">
      <select :key="refusals" v-model="model" v-bind="field" class="control ellipsis" :disabled>
        <option v-for="(option, at) in options" :key="at" :value="option.value" :disabled="option.disabled">
          {{ option.label }}
        </option>
      </select>
      <ChevronDown :size="14" class="arrow" />
    </div>
  </FormField>
</template>

<style scoped>
.select {
  position: relative;
}
select {
  padding-right: 24px;
  appearance: none;
}
.arrow {
  position: absolute;
  top: 8px;
  right: 7px;
  color: var(--muted);
  pointer-events: none;
}
</style>
