<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import type { SavedModel } from '../../../core/contract/arrivals';
import { CalloutNote, FoldedSection, formatCount, NumberField, SelectField } from '../../ui';
import { useForecast } from './forecast';

const { model } = defineProps<{ model: SavedModel }>();

const forecast = useForecast();
const chosen = ref<string>();
const value = ref<number>();
const awaited = computed(() => model.admitted.filter((admission) => admission.value === undefined).map(({ id }) => id));
const id = computed(() => awaited.value.find((own) => own === chosen.value) ?? awaited.value[0]);

async function record(): Promise<void> {
  if (value.value === undefined) return;
  await forecast.record(id.value, value.value);
  value.value = undefined;
}
</script>

<template>
  <FoldedSection
    v-if="awaited.length > 0"
    title="Record a value"
    :summary="`${formatCount(awaited.length, 'node')} admitted without`"
  >
    <form class="stack" @submit.prevent="record">
      <div class="columns">
        <SelectField
          label="Node"
          :options="awaited.map((own) => ({ value: own, label: own }))"
          :model-value="id"
          @update:model-value="chosen = $event"
        />
        <NumberField v-model="value" :label="model.source.value" />
      </div>
      <CalloutNote v-if="forecast.recording.error" tone="error">{{ forecast.recording.error }}</CalloutNote>
      <NButton attr-type="submit" :loading="forecast.recording.running">Record</NButton>
    </form>
  </FoldedSection>
</template>
