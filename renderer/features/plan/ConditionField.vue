<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import { parseCondition } from '../../../core/contract/plan';
import { categoriesOf } from '../../app/attributes';
import { useProject } from '../../app/project';
import { inSlices } from '../../app/slices';
import { SelectField, TextField } from '../../ui';
import { refusals } from '../../ui/entry';

/** A column with more different values than this has its value typed. */
const MOST_LISTED = 3000;

defineProps<{ label: string }>();
const condition = defineModel<string | undefined>();

const project = useProject();
const parsed = computed(() =>
  condition.value && project.network ? parseCondition(project.network, condition.value) : undefined,
);
/** A column that has been chosen and has no value yet. Nothing runs until it has one, or is taken back. */
const begun = ref<string>();
const column = computed(() => begun.value ?? parsed.value?.column);
const settled = computed(() => (begun.value === undefined ? parsed.value : undefined));
/** The value is on its way, and the click that follows it must not be turned back. */
const sent = ref(false);
watch([begun, refusals], () => (sent.value = false));
const fault = computed(() => (settled.value || sent.value ? undefined : 'Choose a value.'));
watch(condition, (now) => now && (begun.value = undefined));

/** Absent where there are too many to list. */
const values = shallowRef<string[] | undefined>([]);
watch(
  column,
  async (name) => {
    values.value = [];
    const attribute = project.network?.attributes.find((other) => other.name === name);
    const found = attribute ? (await inSlices(categoriesOf(attribute, MOST_LISTED)))?.names : [];
    if (name === column.value) values.value = found;
  },
  { immediate: true },
);

const columns = computed(() => {
  const names = new Set([...(project.network?.attributes ?? []).map(({ name }) => name), column.value ?? []].flat());
  return [{ value: undefined, label: 'no column' }, ...[...names].map((name) => ({ value: name, label: name }))];
});
const choices = computed(() => {
  const own = settled.value?.value;
  const listed = new Set([...values.value!.map((value) => value.trim()), own ?? []].flat());
  return [
    ...(own === undefined ? [{ value: undefined, label: settled.value ? 'yes' : 'choose…' }] : []),
    ...[...listed].map((value) => ({ value, label: value })),
  ];
});

function chooseColumn(name?: string): void {
  begun.value = name;
  condition.value = undefined;
}

function chooseValue(value = ''): void {
  sent.value = value.trim() !== '';
  if (sent.value) condition.value = `${column.value}=${value.trim()}`;
  else chooseColumn(column.value);
}
</script>

<template>
  <div class="columns" @keydown.esc="begun = undefined">
    <SelectField :label :options="columns" :model-value="column" @update:model-value="chooseColumn" />
    <SelectField
      v-if="column && values"
      label="is"
      :options="choices"
      :fault
      :model-value="settled?.value"
      @update:model-value="chooseValue"
    />
    <TextField v-else-if="column" label="is" :fault :model-value="settled?.value" @update:model-value="chooseValue" />
  </div>
</template>
