<script setup lang="ts">
import { Ellipsis } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { SavedModel } from '../../../core/contract/arrivals';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import {
  CalloutNote,
  formatCount,
  formatNumber,
  IconButton,
  PanelSection,
  PopupMenu,
  SelectField,
  StatTiles,
  type MenuItem,
} from '../../ui';
import { useModels } from './models';

const { model } = defineProps<{ model: SavedModel }>();

const models = useModels();
const stats = computed(() => {
  const { results, metric } = model.evaluation;
  return results.slice(0, 3).map((result) => {
    return { label: result.title, value: formatNumber(result[metric]), note: `test ${metric.toUpperCase()}` };
  });
});
const noteCount = computed(() => model.fit.warnings.length + model.source.notes.length);
const menu = computed((): MenuItem[] => [
  { label: 'Train another model', run: models.setUp },
  { label: 'Refit with the admitted arrivals', run: models.refit },
  {
    label: 'Save p and w as CSV',
    run: () =>
      saveAs('attachment.csv', (path) => service.arrivals.export({ model: model.id, table: 'attachment', path })),
  },
  { label: 'Delete this model', run: () => service.arrivals.remove({ model: model.id }) },
]);
</script>

<template>
  <PanelSection :title="`Model of ${model.name}`">
    <template #actions>
      <PopupMenu v-slot="trigger" :items="menu">
        <IconButton v-bind="trigger" :icon="Ellipsis" label="Model actions" />
      </PopupMenu>
    </template>
    <SelectField
      v-if="models.all.length > 1"
      label="Model"
      :options="models.all.map(({ id, name }) => ({ value: id, label: name }))"
      :model-value="model.id"
      @update:model-value="models.chosen = $event"
    />
    <CalloutNote v-if="models.job.error" tone="error">{{ models.job.error }}</CalloutNote>
    <CalloutNote v-if="models.stale" tone="warning" title="Stale">
      The graph has changed since this model last saw it.
      <template #actions>
        <NButton v-if="model.source.kind === 'nodes'" size="small" @click="models.refit">Refit</NButton>
        <NButton v-else size="small" @click="models.setUp">Train again</NButton>
      </template>
    </CalloutNote>
    <StatTiles v-if="stats.length > 0" :stats />
    <p class="small">{{ model.evaluation.verdict }}</p>
    <div class="row small">
      <button class="link" type="button" @click="models.tab = 'baselines'">
        Compare with the baselines{{ noteCount > 0 ? ` (${formatCount(noteCount, 'note')})` : '' }}
      </button>
      <span class="grow" />
      <span v-if="model.admitted.length > 0" class="muted"
        >{{ formatCount(model.admitted.length, 'arrival') }} admitted</span
      >
    </div>
  </PanelSection>
</template>
