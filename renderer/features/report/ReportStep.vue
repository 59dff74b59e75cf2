<script setup lang="ts">
import { FileText } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, shallowRef, watch } from 'vue';
import type { ReportOutline, ReportState } from '../../../core/contract/report';
import { change, changesMade } from '../../app/changes';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { useProject } from '../../app/project';
import {
  CalloutNote,
  CheckField,
  ChoiceGroup,
  EmptyState,
  formatCount,
  PanelSection,
  StatusTag,
  TextField,
  WideView,
} from '../../ui';
import { usePreview } from './preview';
import ReportPage from './ReportPage.vue';

const papers = [
  { value: 'a4', label: 'A4' },
  { value: 'letter', label: 'Letter' },
] as const;

const project = useProject();
const { preview, job, refresh } = usePreview();
const options = computed<ReportState>(() => project.document?.report ?? {});
const outline = shallowRef<ReportOutline>();

watch(
  () => project.document,
  async (document) => (outline.value = document && (await service.report.outline({}))),
  { immediate: true },
);

const status = computed(() => {
  if (job.running) return `${job.stage ?? 'Making the report'}…`;
  if (!preview.value) return 'No pages yet';
  const { pdf, bytes, outdated } = preview.value;
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return outdated ? 'The pages are out of date' : `${formatCount(pdf.numPages, 'page')}, ${size}`;
});

/** The service's copy lags a moment behind the boxes, so quick changes build on each other here. */
const omitted = shallowRef<string[]>([]);
watch(
  () => options.value.omit,
  (omit = []) => (omitted.value = omit),
  { immediate: true },
);

const configure = (changes: ReportState): Promise<boolean> => change(() => service.report.configure(changes));

async function include(id: string, wanted = false): Promise<void> {
  const others = omitted.value.filter((other) => other !== id);
  omitted.value = wanted ? others : [...others, id];
  await configure({ omit: omitted.value });
}

async function save(): Promise<void> {
  if (!(await changesMade())) return;
  const name = (options.value.title || project.document!.name).replace(/[\\/:*?"<>|\p{Cc}]+/gu, ' ').slice(0, 60);
  await saveAs(`${name.trim() || 'report'}.pdf`, (path) => service.report.save({ path }));
}
</script>

<template>
  <PanelSection class="saving">
    <div class="row">
      <NButton type="primary" @click="save">Save PDF…</NButton>
      <span class="grow muted small" role="status">{{ status }}</span>
      <NButton v-if="job.running" size="small" @click="job.cancel">Cancel</NButton>
      <NButton v-else-if="!preview || preview.outdated" size="small" @click="refresh">Show the pages</NButton>
    </div>
    <CalloutNote v-if="job.error" tone="error">{{ job.error }}</CalloutNote>
    <CalloutNote v-for="warning in preview?.warnings" :key="warning" tone="warning">{{ warning }}</CalloutNote>
  </PanelSection>

  <PanelSection title="Page one" hint="It answers the question in plain sentences, and is always there.">
    <TextField
      label="Title"
      :model-value="options.title"
      :placeholder="outline?.defaultTitle"
      @update:model-value="(title) => configure({ title })"
    />
    <TextField label="Author" :model-value="options.author" @update:model-value="(author) => configure({ author })" />
    <TextField
      label="Notes"
      :lines="2"
      :model-value="options.notes"
      @update:model-value="(notes) => configure({ notes })"
    />
    <ChoiceGroup
      label="Paper"
      :options="papers"
      :model-value="options.paper ?? 'a4'"
      @update:model-value="(paper) => configure({ paper })"
    />
  </PanelSection>

  <PanelSection title="Sections">
    <div v-for="{ id, title, description, lacking, stale } in outline?.sections" :key="id" class="row choice">
      <CheckField
        class="grow"
        :label="title"
        :help="lacking ?? description"
        :disabled="!!lacking"
        :model-value="!lacking && !omitted.includes(id)"
        @update:model-value="(wanted) => include(id, wanted)"
      />
      <StatusTag v-if="stale && !lacking" tone="warning">Stale</StatusTag>
    </div>
  </PanelSection>

  <WideView title="Pages">
    <template v-if="preview">
      <ReportPage
        v-for="number in preview.pdf.numPages"
        :key="number"
        :class="{ outdated: preview.outdated }"
        :pdf="preview.pdf"
        :shape="preview.shape"
        :number
      />
    </template>
    <EmptyState v-else :icon="FileText" :title="job.running ? 'Making the report' : 'No pages yet'">
      The pages appear here just as they will print.
    </EmptyState>
  </WideView>
</template>

<style scoped>
.saving {
  position: sticky;
  top: 0;
  z-index: 1;
  background: var(--surface);
}
.choice {
  align-items: flex-start;
}
.outdated {
  opacity: 0.6;
}
</style>
