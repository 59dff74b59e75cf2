<script setup lang="ts">
import { computed } from 'vue';
import type { Prediction, SavedModel } from '../../../core/contract/arrivals';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { PanelSection, SmallTable, StatusTag, type TableColumn } from '../../ui';
import { useForecast } from './forecast';

const { model } = defineProps<{ predictions: readonly Prediction[]; model: SavedModel }>();
const emit = defineEmits<{ select: [] }>();

const forecast = useForecast();
const columns = computed((): TableColumn<Prediction>[] => [
  { title: 'Newcomer', value: ({ id }) => id },
  ...(model.source.kind === 'ratings' ? [{ title: 'User', value: ({ user }: Prediction) => user }] : []),
  { title: 'Prediction', value: ({ value }) => value },
  { title: 'Low', value: ({ interval }) => interval?.[0] },
  { title: 'High', value: ({ interval }) => interval?.[1] },
]);

function select(prediction: Prediction): void {
  forecast.picked = prediction;
  emit('select');
}

const saveAll = (): Promise<void> =>
  saveAs('predictions.csv', (path) => service.arrivals.export({ model: model.id, table: 'predictions', path }));
</script>

<template>
  <PanelSection>
    <SmallTable
      title="Predictions"
      :columns
      :rows="predictions"
      :marked="(row) => row === forecast.selected"
      :max-height="240"
      @select="select"
    >
      <template #actions><StatusTag v-if="forecast.outdated" tone="warning">Stale</StatusTag></template>
    </SmallTable>
    <div class="small">
      <button class="link" type="button" @click="saveAll">Save with baselines and variances…</button>
    </div>
  </PanelSection>
</template>
