<script setup lang="ts">
import { useId } from 'vue';
import { useEntry } from './entry';
import FormField from './FormField.vue';

const { check, fault } = defineProps<{
  label: string;
  help?: string;
  /** What is wrong with the field as it stands, such as being empty. */
  fault?: string;
  placeholder?: string;
  lines?: number;
  disabled?: boolean;
  suggestions?: readonly string[];
  /** Says what is wrong with an entry, which is then not taken. */
  check?: (text: string) => string | undefined;
}>();
/** Changes on Enter or on leaving the field, so that one entry is one edit. */
const model = defineModel<string>();

const listId = useId();
const { text, error, listeners } = useEntry(
  () => model.value ?? '',
  accept,
  () => fault,
);

function accept(typed: string): string | undefined {
  const refusal = check?.(typed);
  if (!refusal) model.value = typed;
  return refusal;
}
</script>

<template>
  <FormField v-slot="field" :label :help :error>
    <textarea
      v-if="lines"
      v-model="text"
      v-bind="field"
      class="control"
      :rows="lines"
      :placeholder
      :disabled
      v-on="listeners"
    />
    <input
      v-else
      v-model="text"
      v-bind="field"
      class="control"
      autocomplete="off"
      :list="suggestions && listId"
      :placeholder
      :disabled
      v-on="listeners"
    />
    <datalist v-if="suggestions" :id="listId">
      <option v-for="value in suggestions" :key="value" :value />
    </datalist>
  </FormField>
</template>

<style scoped>
textarea {
  display: block;
  resize: vertical;
}
</style>
