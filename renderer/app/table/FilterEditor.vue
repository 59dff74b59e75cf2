<script setup lang="ts">
import { ListFilter } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { IconButton, SelectField, TextField } from '../../ui';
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
const value = ref('');

const choices = computed((): Filter['test'][] =>
  columns.find(({ key }) => key === column.value)?.numbers
    ? ['atLeast', 'atMost', 'is', 'isNot', 'filled', 'empty']
    : ['is', 'isNot', 'contains', 'filled', 'empty'],
);
const needsValue = computed(() => test.value !== 'filled' && test.value !== 'empty');
watch(column, () => (test.value = choices.value[0]));

function add(): void {
  emit('add', { column: column.value, test: test.value, value: needsValue.value ? value.value : '' });
  form.value!.hidePopover();
}
</script>

<template>
  <IconButton :icon="ListFilter" label="Filter the table" :popovertarget="id" />
  <form :id ref="form" class="card editor" popover aria-label="New filter" @beforetoggle="anchor" @submit.prevent="add">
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
        <TextField v-model="value" label="Value" :disabled="!needsValue" />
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
