<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref, watch } from 'vue';
import type { SavedModel } from '../../../core/contract/arrivals';
import { host } from '../../app/client';
import { CalloutNote, FoldedSection, formatCount } from '../../ui';
import AwaitedValues from './AwaitedValues.vue';
import { useForecast } from './forecast';

import NewcomerForm from './NewcomerForm.vue';
import PredictionCard from './PredictionCard.vue';

const { model } = defineProps<{ model: SavedModel }>();

const forecast = useForecast();
const rated = computed(() => model.source.kind === 'ratings');
const describing = ref(!model.forecast);

watch(
  () => model.forecast?.predictions.$chunk,
  (made) => (describing.value = !made),
);

async function predictFile(): Promise<void> {
  const path = await host.chooseFile();
  if (path) await forecast.predict({ newcomers: path });
}
</script>

<template>
  <FoldedSection
    v-model:open="describing"
    :title="rated ? 'Describe a new item' : 'Describe a newcomer'"
    summary="or give a table of them"
  >
    <NewcomerForm :source="model.source" />
    <CalloutNote v-if="forecast.job.error" tone="error">{{ forecast.job.error }}</CalloutNote>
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
