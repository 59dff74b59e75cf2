<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { type GraphSummary } from '../../../core/contract/data';
import { host } from '../../app/client';
import { useProject } from '../../app/project';
import { CheckField, FoldedSection, SelectField } from '../../ui';
import { useDataStore } from './store';

const { summary } = defineProps<{ summary?: GraphSummary }>();
const project = useProject();
const data = useDataStore();

const keptTable = computed(() =>
  data.pending?.purpose === 'new' || data.request.replaceNodes ? undefined : data.source?.nodes,
);
const tableName = computed(() => (data.request.nodes ? host.fileName(data.request.nodes) : keptTable.value?.name));
const otherSheets = computed(() => {
  const { sheets = [], sheet } = data.understood?.table ?? {};
  return data.request.file && !data.request.nodes ? sheets.filter((name) => name !== sheet) : [];
});
const nameColumns = computed(() =>
  data.pending?.preview ? [] : (project.network?.attributes ?? []).map(({ name }) => name),
);
const choices = (names: readonly string[], unset: string): { value: string | undefined; label: string }[] => [
  { value: undefined, label: unset },
  ...names.map((name) => ({ value: name, label: name })),
];

async function chooseTable(): Promise<void> {
  const path = await host.chooseFile();
  if (path) await data.setTable(path, tableName.value !== undefined);
}
</script>

<template>
  <FoldedSection title="Nodes" :summary="tableName ?? 'no node table'">
    <div class="row">
      <span v-if="tableName" class="grow ellipsis" :title="tableName">{{ tableName }}</span>
      <NButton size="small" @click="chooseTable">{{ tableName ? 'Choose another…' : 'Join a node table…' }}</NButton>
      <NButton v-if="tableName" size="small" @click="data.setTable(undefined, true)">Remove</NButton>
    </div>
    <p v-if="!tableName" class="muted small">
      One row a node, with its id, and any names, coordinates or other columns.
    </p>
    <SelectField
      v-if="otherSheets.length > 0"
      label="Sheet of nodes"
      :options="choices(otherSheets, 'None')"
      :model-value="data.request.nodesSheet"
      @update:model-value="data.change({ nodesSheet: $event })"
    />
    <SelectField
      v-if="data.request.file && data.understood?.idChoices?.length"
      label="Id property"
      :options="choices(data.understood.idChoices, 'detected')"
      :model-value="data.request.idColumn"
      @update:model-value="data.change({ idColumn: $event })"
    />
    <SelectField
      v-if="nameColumns.length > 0"
      label="Name column"
      :options="choices(nameColumns, project.network?.nameAttribute ? 'detected' : 'None')"
      :model-value="data.request.nameColumn ?? project.network?.nameAttribute"
      @update:model-value="data.change({ nameColumn: $event })"
    />
    <CheckField
      v-if="data.request.largestComponent || (summary?.components ?? 0) > 1"
      label="Keep only the largest component"
      :model-value="data.request.largestComponent"
      :disabled="!data.request.file && data.request.largestComponent"
      @update:model-value="data.change({ largestComponent: $event })"
    />
  </FoldedSection>
</template>
