<script setup lang="ts">
import { ListFilter } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { IconButton, NumberField, SelectField, TextField } from '../../ui';
import { useAnchoredPopover } from '../../ui/anchored-popover';
import type { Column } from './columns';
import { tests, type Filter } from './query';

const { columns } = defineProps<{ columns: readonly Column[] }>();
const emit = defineEmits<{ add: [filter: Filter] }>();

const id = useId();
const form = useTemplateRef('form');
const anchor = useAnchoredPopover('top-end');
const column = ref('id');
const test = ref<Filter['test']>('is');
const text = ref('');
const number = ref<number>();
const open = ref(false);

const numeric = computed(() => columns.some(({ key, numbers }) => key === column.value && numbers));
const choices = computed((): Filter['test'][] =>
  numeric.value
    ? ['atLeast', 'atMost', 'is', 'isNot', 'filled', 'empty']
    : ['is', 'isNot', 'contains', 'filled', 'empty'],
);
const needsValue = computed(() => test.value !== 'filled' && test.value !== 'empty');
watch(column, () => (test.value = choices.value[0]));

function add(): void {
  const value = numeric.value ? number.value : text.value;
  emit('add', { column: column.value, test: test.value, value: needsValue.value ? value : undefined });
  form.value!.hidePopover();
}
</script>

<template>
  <IconButton :icon="ListFilter" label="Filter the table" :popovertarget="id" />
  <form
    :id
    ref="form"
    class="card editor"
    popover
    aria-label="New filter"
    @beforetoggle="anchor"
    @toggle="open = $event.newState === 'open'"
    @submit.prevent="add"
  >
    <div class="stack">
      <SelectField
        v-model="column"
        label="Column"
        :options="columns.map(({ key, title }) => ({ value: key, label: title }))"
      />
      <div class="columns">
        <SelectField
          v-model="test"
          label="Test"
          :options="choices.map((choice) => ({ value: choice, label: tests[choice] }))"
        />
        <NumberField
          v-if="numeric"
          :key="String(open)"
          v-model="number"
          label="Value"
          percent
          :disabled="!needsValue"
        />
        <TextField v-else v-model="text" label="Value" :disabled="!needsValue" />
      </div>
      <NButton type="primary" attr-type="submit">Add filter</NButton>
    </div>
  </form>
</template>

<style scoped>
.editor {
  width: 280px;
  box-shadow: var(--shadow);
  color: inherit;
}
</style>
