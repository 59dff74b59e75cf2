<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { ImportRequest, TableReading, Understanding } from '../../../core/contract/data';
import { CalloutNote, SelectField, WideView } from '../../ui';
import { useDataStore } from './store';
import TablePreview from './TablePreview.vue';

const { understood } = defineProps<{ understood: Understanding }>();
const data = useDataStore();

/** A file that waits comes to the front. Once it is in, the analyst stays wherever they are. */
const open = ref(false);
watch(
  () => data.pending?.preview !== undefined,
  (waiting) => (open.value ||= waiting),
  { immediate: true },
);

const layouts = [
  { value: 'edges', label: 'One edge a row' },
  { value: 'matrix', label: 'Adjacency matrix' },
  { value: 'lists', label: 'Lists of neighbours' },
  { value: 'points', label: 'One node a row' },
] as const;

const roleTitles = { source: 'Source', target: 'Target', weight: 'Weight', id: 'Id' } as const;
type Role = keyof typeof roleTitles;

const tableRoles = computed((): Role[] => {
  if (understood.layout === 'points') return understood.nodeTable ? [] : ['id'];
  return understood.layout === 'matrix' || understood.layout === 'lists' ? [] : ['source', 'target', 'weight'];
});

function columnOf(role: Role): number | undefined {
  return role === 'weight' && data.request.weights === 'ignore' ? undefined : understood.roles[role];
}

function marks(roles: readonly Role[]): Map<number | undefined, string> {
  return new Map(roles.map((role) => [columnOf(role), roleTitles[role]]));
}

function columnOptions({ header }: TableReading, role: Role): { value: number | undefined; label: string }[] {
  const columns = header.slice(0, 500).map((name, value) => ({ value, label: name || `Column ${value + 1}` }));
  return role === 'weight' || columnOf(role) === undefined
    ? [{ value: undefined, label: 'None' }, ...columns]
    : columns;
}

function assign({ header }: TableReading, role: Role, column?: number): Promise<void> {
  // A name survives a newer version whose columns have moved, so it is used wherever it is unambiguous.
  const choiceFor = (at?: number): string | undefined =>
    at === undefined ? undefined : header[at] && header.indexOf(header[at]) === at ? header[at] : `Column ${at + 1}`;
  const options: ImportRequest = { [`${role}Column`]: choiceFor(column) };
  if (role === 'weight' && (column === undefined) !== (data.request.weights === 'ignore')) {
    options.weights = column === undefined ? 'ignore' : 'strength';
  }
  if (role === 'source' || role === 'target') {
    const other = role === 'source' ? 'target' : 'source';
    options[`${other}Column`] = choiceFor(columnOf(other) === column ? columnOf(role) : columnOf(other));
  }
  return data.change(options);
}
</script>

<template>
  <WideView v-model:open="open" title="File preview">
    <CalloutNote v-if="!data.request.file" tone="neutral">
      This is how the file was read. To read it in another way, import it again as a newer version.
    </CalloutNote>
    <TablePreview
      v-if="understood.table"
      :table="understood.table"
      :marks="marks(tableRoles)"
      :disabled="!data.request.file"
    >
      <SelectField
        label="Table layout"
        :options="layouts"
        :model-value="understood.layout"
        :disabled="!data.request.file"
        @update:model-value="data.change({ layout: $event })"
      />
      <SelectField
        v-for="role in tableRoles"
        :key="role"
        :label="`${roleTitles[role]} column`"
        :options="columnOptions(understood.table, role)"
        :model-value="columnOf(role)"
        :disabled="!data.request.file"
        @update:model-value="assign(understood.table, role, $event)"
      />
    </TablePreview>
    <TablePreview
      v-if="understood.nodeTable"
      :table="understood.nodeTable"
      :marks="marks(['id'])"
      :disabled="!data.request.file && !data.request.nodes"
      of-nodes
    >
      <SelectField
        label="Id column"
        :options="columnOptions(understood.nodeTable, 'id')"
        :model-value="understood.roles.id"
        :disabled="!data.request.file && !data.request.nodes"
        @update:model-value="assign(understood.nodeTable, 'id', $event)"
      />
    </TablePreview>
  </WideView>
</template>
