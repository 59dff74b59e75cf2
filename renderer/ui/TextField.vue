<script setup lang="ts">
import FormField from './FormField.vue';

defineProps<{
  label: string;
  help?: string;
  error?: string;
  placeholder?: string;
  lines?: number;
  disabled?: boolean;
}>();
/** Changes on Enter or on leaving the field, so that one entry is one edit. */
const model = defineModel<string>();
</script>

<template>
  <FormField v-slot="field" :label :help :error>
    <textarea v-if="lines" v-model.lazy="model" v-bind="field" class="control" :rows="lines" :placeholder :disabled />
    <input v-else v-model.lazy="model" v-bind="field" class="control" autocomplete="off" :placeholder :disabled />
  </FormField>
</template>

<style scoped>
textarea {
  display: block;
  resize: vertical;
}
</style>
