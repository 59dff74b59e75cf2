<script setup lang="ts">
import { computed } from 'vue';
import type { Prediction, SavedModel } from '../../../core/contract/arrivals';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { formatPercent, SaveTable, SmallTable, StatusTag, type TableColumn } from '../../ui';
import { useForecast } from './forecast';

const { model } = defineProps<{ model: SavedModel }>();

const forecast = useForecast();
const columns = computed((): TableColumn<Prediction>[] => [
  { title: 'Newcomer', value: ({ id, title }) => title ?? id },
  ...(model.source.kind === 'ratings' ? [{ title: 'User', value: ({ user }: Prediction) => user }] : []),
  { title: 'Prediction', value: ({ value }) => value },
  { title: 'Low', value: ({ interval }) => interval?.[0] },
  { title: 'High', value: ({ interval }) => interval?.[1] },
  { title: 'Plain mean', value: ({ mean }) => mean },
  { title: 'Plain median', value: ({ median }) => median },
  { title: 'Predictor', value: ({ predictor }) => predictor },
]);

const saveAll = (extension: string): Promise<void> =>
  saveAs(`predictions.${extension}`, (path) =>
    service.arrivals.export({ model: model.id, table: 'predictions', path }),
  );
</script>

<template>
  <div v-if="forecast.predictions" class="card stack">
    <SmallTable
      title="Predictions"
      :columns
      :rows="forecast.predictions"
      :marked="(row) => row === forecast.selected"
      :max-height="480"
      @select="forecast.picked = forecast.predictions.indexOf($event)"
    >
      <template #actions>
        <StatusTag v-if="forecast.outdated" tone="warning">Stale: made before the last admission</StatusTag>
        <SaveTable title="Predictions with variances and links" size="small" @save="saveAll"
          >Save with variances and links…</SaveTable
        >
      </template>
    </SmallTable>
    <p class="muted small">
      Low and high bound the {{ formatPercent(model.settings.level) }} interval. Choose a row to see it in the panel.
    </p>
  </div>
</template>
