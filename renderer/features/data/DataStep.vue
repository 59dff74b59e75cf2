<script setup lang="ts">
import { FileUp } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, watch } from 'vue';
import { chooseAndOpen } from '../../app/files';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { CalloutNote, EmptyState, PanelSection } from '../../ui';
import EdgeSettings from './EdgeSettings.vue';
import FilePreview from './FilePreview.vue';
import GraphFacts from './GraphFacts.vue';
import ImportNotices from './ImportNotices.vue';
import NodeSettings from './NodeSettings.vue';
import SourceSection from './SourceSection.vue';
import { useDataStore } from './store';
import StrandedLabels from './StrandedLabels.vue';

const workbench = useWorkbench();
const project = useProject();
const data = useDataStore();

watch(
  () => workbench.incomingFile,
  (file) => {
    workbench.incomingFile = undefined;
    if (file) return data.open(file);
  },
  { immediate: true },
);

/** What is known of the graph on show: a file that waits for the analyst's word, or else the project's. */
const shown = computed(() => {
  const { pending, inspection, source } = data;
  if (pending?.preview?.readable) {
    const { summary, changes, understood } = pending.preview;
    return { summary, stranded: changes?.stranded ?? [], notices: understood.notices };
  }
  if (pending && (pending.preview || pending.purpose !== 'change')) return undefined;
  return inspection && { ...inspection, notices: source?.report.notices };
});
</script>

<template>
  <PanelSection v-if="data.job.error">
    <CalloutNote tone="error">{{ data.job.error }}</CalloutNote>
  </PanelSection>
  <PanelSection v-if="!project.document && !data.pending">
    <EmptyState :icon="FileUp" title="No graph yet">
      Open a table of edges, places or documents, an Excel workbook, a GeoJSON map, an EPANET model, or a graph file
      such as GraphML.
      <template #actions><NButton type="primary" @click="chooseAndOpen">Open a file</NButton></template>
    </EmptyState>
  </PanelSection>
  <template v-else>
    <SourceSection :summary="shown?.summary" />
    <StrandedLabels v-if="shown?.stranded.length" :labels="shown.stranded" />
    <EdgeSettings v-if="data.understood && data.request.file" :understood="data.understood" />
    <NodeSettings v-if="shown || data.understood" :summary="shown?.summary" />
    <ImportNotices v-if="shown?.notices" :notices="shown.notices" />
    <GraphFacts v-if="shown" :summary="shown.summary" />
    <FilePreview v-if="data.understood?.table || data.understood?.nodeTable" :understood="data.understood" />
  </template>
</template>
