<script setup lang="ts">
import { useEntry } from './entry';
import FormField from './FormField.vue';
import { readNumber, type NumberRules } from './number-entry';

const props = defineProps<
  NumberRules & { label: string; help?: string; placeholder?: string; fault?: string; disabled?: boolean }
>();
/** Changes on Enter or on leaving the field, and only to a valid number. */
const model = defineModel<number | undefined>();

const { text, error, listeners } = useEntry(
  () => String(model.value ?? ''),
  accept,
  () => props.fault,
);

function accept(typed: string): string | undefined {
  const { value, error } = readNumber(typed, { ...props, optional: props.optional || model.value === undefined });
  if (error) return error;
  // Shows how it was read.
  text.value = String(value ?? '');
  if (value !== model.value) model.value = value;
  return undefined;
}
</script>

<template>
  <FormField v-slot="field" :label :help :error>
    <input
      v-model="text"
      v-bind="field"
      class="control"
      inputmode="decimal"
      autocomplete="off"
      :required="!optional"
      :placeholder
      :disabled
      v-on="listeners"
    />
  </FormField>
</template>
