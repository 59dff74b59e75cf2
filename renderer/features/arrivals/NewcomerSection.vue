<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref, shallowRef, watch } from 'vue';
import type { NewcomerFile, SavedModel } from '../../../core/contract/arrivals';
import { host } from '../../app/client';
import { FoldedSection, formatCount, TableFault } from '../../ui';
import AwaitedValues from './AwaitedValues.vue';
import { useForecast } from './forecast';

import NewcomerForm from './NewcomerForm.vue';
import PredictionCard from './PredictionCard.vue';

const { model } = defineProps<{ model: SavedModel }>();

const forecast = useForecast();
const rated = computed(() => model.source.kind === 'ratings');
const table = shallowRef<NewcomerFile>({});
const describing = ref(!model.forecast);

watch(
  () => model.forecast?.predictions.$chunk,
  (made) => (describing.value = !made),
);

async function predictFile(): Promise<void> {
  const path = await host.chooseFile();
  if (path) await forecast.predict((table.value = { newcomers: path }));
}

async function predictWith(changes: NewcomerFile): Promise<void> {
  await forecast.predict((table.value = { ...table.value, ...changes }));
}
</script>

<template>
  <FoldedSection
    v-model:open="describing"
    :title="rated ? 'Describe a new item' : 'Describe a newcomer'"
    summary="or give a table of them"
  >
    <NewcomerForm :source="model.source" />
    <TableFault
      v-if="forecast.job.error"
      :message="forecast.job.error"
      :remedies="forecast.job.remedies"
      @change="predictWith"
      @correct="predictWith({ corrections: { ...table.corrections, ...$event } })"
    />
    <div class="row wrap">
      <NButton size="small" @click="predictFile">Predict for a table…</NButton>
      <NButton v-if="forecast.waiting.length > 0" size="small" @click="forecast.predict()">
        For {{ formatCount(forecast.waiting.length, 'node') }} without a value
      </NButton>
    </div>
  </FoldedSection>
  <AwaitedValues v-if="!rated" :model />
  <PredictionCard v-if="forecast.shown" :prediction="forecast.shown" :model />
</template>
