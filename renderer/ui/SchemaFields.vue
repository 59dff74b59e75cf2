<script setup lang="ts">
import CheckField from './CheckField.vue';
import NumberField from './NumberField.vue';
import type { SchemaField } from './schema-fields';
import SelectField from './SelectField.vue';
import TextField from './TextField.vue';

const { values } = defineProps<{ fields: readonly SchemaField[]; values: object; disabled?: boolean }>();
const emit = defineEmits<{ change: [key: string, value: unknown] }>();

/** The props of a field's control. The schema vouches for the type of the value. */
function bind<Value>({ key, label, help, fallback }: SchemaField): { label: string; modelValue: Value } {
  const modelValue = ((values as Record<string, unknown>)[key] ?? fallback) as Value;
  const onUpdate = (value: Value): void => emit('change', key, value === '' ? undefined : value);
  return { label, modelValue, ...{ help, 'onUpdate:modelValue': onUpdate } };
}
</script>

<template>
  <div class="columns">
    <template v-for="field in fields" :key="field.key">
      <NumberField
        v-if="field.kind === 'number'"
        v-bind="{ ...bind<number>(field), ...field.rules }"
        :class="{ full: field.label.length > 22 }"
        :placeholder="field.placeholder"
        :disabled
      />
      <SelectField
        v-else-if="field.kind === 'choice'"
        v-bind="bind<string>(field)"
        :class="{ full: field.label.length > 22 || field.options.some(({ label }) => label.length > 20) }"
        :options="field.options"
        :disabled
      />
      <CheckField v-else-if="field.kind === 'check'" v-bind="bind<boolean>(field)" class="full" :disabled />
      <TextField v-else v-bind="bind<string>(field)" class="full" :placeholder="field.placeholder" :disabled />
    </template>
  </div>
</template>

<style scoped>
.full {
  grid-column: 1 / -1;
}
</style>
