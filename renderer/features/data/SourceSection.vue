<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { GraphSummary } from '../../../core/contract/data';
import { host } from '../../app/client';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { CalloutNote, formatNumber, PanelSection, StatTiles } from '../../ui';
import { useDataStore } from './store';
import TableOffer from './TableOffer.vue';
import UpdatePreview from './UpdatePreview.vue';
import WaysOut from './WaysOut.vue';

const { summary } = defineProps<{ summary?: GraphSummary }>();
const workbench = useWorkbench();
const project = useProject();
const data = useDataStore();

const name = computed(() => {
  const file = data.pending?.request.file;
  return file ? host.fileName(file) : (data.source?.graph.name ?? project.document?.name);
});
const refusal = computed(() => (data.pending?.preview?.readable === false ? data.pending.preview : undefined));
const changes = computed(() => (data.pending?.preview?.readable ? data.pending.preview.changes : undefined));
const couldJoin = computed(
  () => project.document && data.pending && data.pending.purpose !== 'change' && data.understood?.layout === 'points',
);
const holdsRatings = computed(
  () =>
    !data.pending &&
    [/^user/i, /^rating/i].every((name) => data.understood?.table?.header.some((column) => name.test(column))),
);
const stats = computed(() => [
  { label: 'Nodes', value: formatNumber(summary?.nodes) },
  { label: 'Edges', value: formatNumber(summary?.edges) },
  { label: 'Components', value: formatNumber(summary?.components) },
]);

function predictRatings(): void {
  workbench.incomingRatings = data.request.file;
  workbench.step = 'arrivals';
}

async function chooseVersion(): Promise<void> {
  const file = await host.chooseFile();
  if (file) await data.openVersion(file);
}
</script>

<template>
  <PanelSection>
    <div class="row">
      <h2 class="grow ellipsis name" :title="name">{{ name }}</h2>
      <span class="muted small" role="status">{{ data.job.running ? 'Reading…' : data.understood?.format }}</span>
    </div>
    <CalloutNote v-if="refusal" tone="error" title="This file cannot be read yet">
      <p class="problem">{{ refusal.problem }}</p>
      <p v-if="project.document" class="small">The open project is unchanged.</p>
      <template v-if="refusal.waysOut.length > 0 || couldJoin" #actions>
        <WaysOut :ways="refusal.waysOut" buttons />
        <NButton v-if="couldJoin" size="small" @click="data.takeAs('nodes')">Join it as the node table</NButton>
      </template>
    </CalloutNote>
    <StatTiles v-if="summary" :stats />
    <TableOffer v-if="data.pending?.kind" :kind="data.pending.kind" />
    <UpdatePreview v-else-if="changes" :changes />
    <div v-else-if="data.pending && (refusal || !summary)" class="row">
      <NButton v-if="refusal && data.pending.purpose === 'version'" @click="data.openAsNew">New project</NButton>
      <NButton @click="data.discard">Cancel</NButton>
    </div>
    <div v-else class="row wrap">
      <NButton type="primary" @click="workbench.step = 'plan'">Plan what to check</NButton>
      <NButton @click="chooseVersion">Import a newer version…</NButton>
    </div>
    <CalloutNote v-if="holdsRatings">
      These look like ratings. Sonde can learn from them how new items will be rated.
      <template #actions><NButton size="small" @click="predictRatings">Predict ratings</NButton></template>
    </CalloutNote>
  </PanelSection>
</template>

<style scoped>
.name {
  font-size: 13px;
}
.problem {
  overflow-wrap: anywhere;
}
</style>
