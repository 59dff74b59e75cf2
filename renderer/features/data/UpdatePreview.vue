<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { describeChanges, warnOfChanges, type Changes, type MovedLabel } from '../../../core/contract/data';
import { useProject } from '../../app/project';
import { CalloutNote, SmallTable, type TableColumn } from '../../ui';
import { useDataStore } from './store';

const { changes } = defineProps<{ changes: Changes }>();
const project = useProject();
const data = useDataStore();

/** The stranded labels have a section of their own below. */
const warnings = computed(() => warnOfChanges({ ...changes, stranded: [] }));
const isVersion = computed(() => data.pending?.purpose !== 'change' && data.request.file !== undefined);

const movedColumns: TableColumn<MovedLabel>[] = [
  { title: 'Id', value: ({ id }) => id },
  { title: 'New id', value: ({ to }) => to },
  { title: 'Label', value: ({ label }) => String(label) },
  { title: 'Question', value: ({ question }) => question },
];
</script>

<template>
  <strong>What would change in “{{ project.document?.name }}”</strong>
  <dl class="changes" data-testid="changes">
    <template v-for="[subject, text] in describeChanges(changes)" :key="subject">
      <dt class="muted">{{ subject }}</dt>
      <dd>{{ text }}</dd>
    </template>
  </dl>
  <CalloutNote v-for="warning in warnings" :key="warning" tone="warning">{{ warning }}</CalloutNote>
  <div class="row wrap">
    <NButton v-if="!changes.related" type="primary" :disabled="data.job.running" @click="data.openAsNew">
      New project
    </NButton>
    <NButton :type="changes.related ? 'primary' : 'default'" :disabled="data.job.running" @click="data.accept">
      {{ isVersion ? 'Replace the graph' : 'Apply the change' }}
    </NButton>
    <NButton v-if="changes.related && isVersion" :disabled="data.job.running" @click="data.openAsNew">
      New project
    </NButton>
    <NButton @click="data.discard">Cancel</NButton>
  </div>
  <SmallTable
    v-if="changes.moved.length > 0"
    title="Labels that move with their rows"
    :columns="movedColumns"
    :rows="changes.moved"
    :max-height="160"
  />
</template>

<style scoped>
.changes {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 4px 12px;
  margin: 0;
}
dd {
  margin: 0;
  overflow-wrap: anywhere;
}
</style>
