<script setup lang="ts" generic="Values extends object">
import { computed, watch } from 'vue';
import { refusals } from './entry';
import FoldedSection from './FoldedSection.vue';
import { schemaFields, type FormSchema } from './schema-fields';
import SchemaFields from './SchemaFields.vue';

const { schema, only } = defineProps<{ schema: FormSchema; only?: readonly string[]; disabled?: boolean }>();
/** Replaced whole by each valid change, never changed in place. */
const model = defineModel<Values>({ required: true });

const fields = computed(() => schemaFields(schema).filter(({ key }) => only?.includes(key) ?? true));
const plain = computed(() => fields.value.filter(({ advanced }) => !advanced));
const advanced = computed(() => fields.value.filter(({ advanced }) => advanced));

/** Changes that the model does not show yet, as while they are being saved. The next one must not take them back. */
const pending = new Map<string, unknown>();
watch(model, (now, before) => {
  for (const [key, value] of pending) {
    const shown = now[key as keyof Values];
    if (shown === value || shown !== before[key as keyof Values]) pending.delete(key);
  }
});
watch(refusals, () => pending.clear());

function change(key: string, value: unknown): void {
  const entries = Object.entries({ ...model.value, ...Object.fromEntries(pending.set(key, value)) });
  model.value = Object.fromEntries(entries.filter(([, entry]) => entry !== undefined)) as Values;
}
</script>

<template>
  <div class="stack">
    <SchemaFields v-if="plain.length" :fields="plain" :values="model" :disabled @change="change" />
    <FoldedSection v-if="advanced.length" title="Advanced" nested>
      <SchemaFields :fields="advanced" :values="model" :disabled @change="change" />
    </FoldedSection>
  </div>
</template>
