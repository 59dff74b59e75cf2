<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { parseCondition } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { SelectField } from '../../ui';

defineProps<{ label: string }>();
const condition = defineModel<string | undefined>();

const project = useProject();
const parsed = computed(() =>
  condition.value && project.network ? parseCondition(project.network, condition.value) : undefined,
);
/** A column is chosen before its value, and means nothing until then. */
const column = ref<string>();
const values = ref<string[]>([]);

watch(parsed, () => (column.value = parsed.value?.column), { immediate: true });
watch(
  column,
  async (name) => {
    values.value = [];
    if (project.network?.attributes.some((attribute) => attribute.name === name))
      values.value = await service.plan.columnValues({ column: name! });
  },
  { immediate: true },
);

const columns = computed(() => {
  const names = new Set([
    ...(project.network?.attributes ?? []).map(({ name }) => name),
    ...(parsed.value ? [parsed.value.column] : []),
  ]);
  return [{ value: undefined, label: 'no column' }, ...[...names].map((name) => ({ value: name, label: name }))];
});
const settled = computed(() => (parsed.value?.column === column.value ? condition.value : undefined));
const conditions = computed(() => {
  const own = settled.value && parsed.value?.value !== undefined ? [parsed.value.value] : [];
  const sorted = [...new Set([...values.value, ...own])].sort(new Intl.Collator('en', { numeric: true }).compare);
  return [
    ...(settled.value ? [] : [{ value: undefined, label: 'choose…' }]),
    ...sorted.map((value) => ({ value: `${column.value}=${value}`, label: value })),
    ...(settled.value && parsed.value?.value === undefined ? [{ value: settled.value, label: 'yes' }] : []),
  ];
});

function chooseColumn(name?: string): void {
  column.value = name;
  if (name === undefined) condition.value = undefined;
}
</script>

<template>
  <div class="columns">
    <SelectField :label :options="columns" :model-value="column" @update:model-value="chooseColumn" />
    <SelectField
      v-if="column"
      label="is"
      :options="conditions"
      :model-value="settled"
      @update:model-value="condition = $event"
    />
  </div>
</template>
