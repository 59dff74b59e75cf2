<script setup lang="ts">
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { ChoiceGroup } from '../../ui';
import AnswersTab from './AnswersTab.vue';
import ChecksTab from './ChecksTab.vue';
import FilesTab from './FilesTab.vue';
import ProgressTiles from './ProgressTiles.vue';
import QueueTab from './QueueTab.vue';
import { useLabelStore, type Tab } from './store';
import TotalsTab from './totals/TotalsTab.vue';
import TroubleNotes from './TroubleNotes.vue';
import { useLabelView } from './view';

const project = useProject();
const store = useLabelStore();
useLabelView();
if (useWorkbench().incomingLabels) store.tab = 'files';

const tabs: { value: Tab; label: string }[] = [
  { value: 'queue', label: 'Queue' },
  { value: 'totals', label: 'Totals' },
  { value: 'checks', label: 'Checks' },
  { value: 'answers', label: 'Answers' },
  { value: 'files', label: 'Files' },
];
</script>

<template>
  <div v-if="project.question" class="label">
    <div class="stack top">
      <ChoiceGroup v-model="store.tab" label="Part of labelling" :options="tabs" />
      <ProgressTiles :question="project.question" />
      <TroubleNotes />
    </div>
    <QueueTab v-if="store.tab === 'queue'" :question="project.question" />
    <div v-else :key="store.tab" class="body">
      <TotalsTab v-if="store.tab === 'totals'" />
      <ChecksTab v-else-if="store.tab === 'checks'" :question="project.question" />
      <AnswersTab v-else-if="store.tab === 'answers'" :question="project.question" />
      <FilesTab v-else :question="project.question" />
    </div>
  </div>
</template>

<style scoped>
.label {
  display: flex;
  flex-direction: column;
  height: 100%;
  min-height: 480px;
}
.top {
  gap: 8px;
  padding: 10px 16px;
  border-bottom: 1px solid var(--line);
}
.body {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
}
</style>
