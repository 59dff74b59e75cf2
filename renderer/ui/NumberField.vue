<script setup lang="ts">
import { ref, useTemplateRef, watch, watchPostEffect } from 'vue';
import FormField from './FormField.vue';
import { readNumber, type NumberRules } from './number-entry';

const props = defineProps<NumberRules & { label: string; help?: string; placeholder?: string; disabled?: boolean }>();
/** Changes on Enter or on leaving the field, and only to a valid number. */
const model = defineModel<number | undefined>();

const input = useTemplateRef('input');
const text = ref('');
const error = ref<string>();

watch(model, (value) => ([text.value, error.value] = [String(value ?? ''), undefined]), { immediate: true });
// A surrounding <form> then refuses to submit with the old value while the field shows another.
watchPostEffect(() => input.value?.setCustomValidity(error.value ?? ''));

function commit(): void {
  const entry = readNumber(text.value, props);
  error.value = entry.error;
  input.value?.setCustomValidity(entry.error ?? '');
  if (!entry.error && entry.value !== model.value) model.value = entry.value;
}
</script>

<template>
  <FormField v-slot="field" :label :help :error>
    <input
      ref="input"
      v-model="text"
      v-bind="field"
      class="control"
      inputmode="decimal"
      autocomplete="off"
      :placeholder
      :disabled
      @change="commit"
      @keydown.enter="commit"
    />
  </FormField>
</template>
