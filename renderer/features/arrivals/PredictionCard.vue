<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, ref, watch } from 'vue';
import { intervalChart } from '../../../core/charts/arrivals';
import type { ChartTheme } from '../../../core/charts/theme';
import type { LikelyLink, Prediction, SavedModel } from '../../../core/contract/arrivals';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import {
  CalloutNote,
  ChartFigure,
  formatNumber,
  formatPercent,
  IconButton,
  NumberField,
  PanelSection,
  SmallTable,
  StatTiles,
  StatusTag,
  type TableColumn,
} from '../../ui';
import { useForecast } from './forecast';
import { useModels } from './models';

const { prediction, model } = defineProps<{ prediction: Prediction; model: SavedModel }>();

const [project, workbench, models, forecast] = [useProject(), useWorkbench(), useModels(), useForecast()];
const count = computed(() => model.forecast?.count ?? 0);
const measured = ref<number>();
const rated = computed(() => model.source.kind === 'ratings');
const admission = computed(() => forecast.admitted.get(prediction.id));
const awaitsValue = computed(() => !rated.value && admission.value?.value === undefined);
const title = computed(() =>
  rated.value ? `${prediction.title ?? prediction.id}, for user ${prediction.user}` : prediction.id,
);
const chart = computed(() => (theme: ChartTheme) => intervalChart(prediction, theme));

const stats = computed(() => [
  { label: `Predicted ${model.source.value}`, value: formatNumber(prediction.value), note: prediction.predictor },
  {
    label: `${formatPercent(model.settings.level)} interval`,
    value: prediction.interval?.map((end) => formatNumber(end)).join(' to ') ?? 'None',
    note: `variance: attachment\u00a0${formatNumber(prediction.attachmentVariance, 2)}, residual\u00a0${formatNumber(prediction.residualVariance, 2)}`,
  },
]);

watch(
  () => prediction.id,
  () => (measured.value = undefined),
);

function nameOf({ id, name }: LikelyLink): string {
  const node = rated.value ? undefined : project.nodeOf(id);
  return node === undefined ? name : project.nameOf(node);
}

const columns = computed((): TableColumn<LikelyLink>[] => [
  { title: rated.value ? 'Rated item' : 'Node', value: nameOf },
  {
    title: 'Chance',
    value: (link) => link.probability,
    text: (link) => (link.known ? 'known' : formatPercent(link.probability)),
  },
  ...(rated.value ? [] : [{ title: 'Weight', value: (link: LikelyLink) => link.weight }]),
  { title: rated.value ? 'Rating' : 'Value', value: (link) => link.value },
]);

function zoom(): void {
  models.tab = undefined;
  workbench.frame(project.nodesOf(prediction.links.map(({ id }) => id)));
}
</script>

<template>
  <PanelSection :title>
    <template #actions>
      <StatusTag v-if="admission" tone="success">{{ awaitsValue ? 'Admitted on a prediction' : 'Admitted' }}</StatusTag>
      <button v-else-if="prediction.links.length > 0" class="link small" type="button" @click="zoom">Zoom to it</button>
    </template>
    <div v-if="count > 1" class="row small pager">
      <IconButton
        :icon="ChevronLeft"
        label="Previous prediction"
        :disabled="forecast.picked === 0"
        @click="forecast.picked--"
      />
      <span class="muted">{{ formatNumber(forecast.picked + 1) }} of {{ formatNumber(count) }}</span>
      <IconButton
        :icon="ChevronRight"
        label="Next prediction"
        :disabled="forecast.picked === count - 1"
        @click="forecast.picked++"
      />
      <span class="grow" />
      <button class="link" type="button" @click="models.tab = 'predictions'">See them all</button>
    </div>
    <StatTiles :stats />
    <CalloutNote v-if="prediction.note" tone="neutral">{{ prediction.note }}</CalloutNote>
    <ChartFigure title="Beside the plain guesses" :chart :height="104" />
    <CalloutNote v-if="forecast.redescribed && !admission" tone="warning">
      The description has changed since this prediction. It is admitted as the form shows it now.
    </CalloutNote>
    <form v-if="!admission" class="row admit" @submit.prevent="forecast.admit(measured)">
      <NumberField
        v-if="!rated"
        v-model="measured"
        class="grow"
        :label="`Measured ${model.source.value}`"
        help="With a value, the model learns from this arrival. Without one it joins on its prediction, flagged, and teaches nothing."
        optional
        placeholder="not known yet"
      />
      <NButton attr-type="submit" :loading="forecast.admitting.running">
        {{ rated ? 'Admit, with its known ratings' : 'Admit to the graph' }}
      </NButton>
    </form>
    <CalloutNote v-if="forecast.admitting.error" tone="error">{{ forecast.admitting.error }}</CalloutNote>
    <SmallTable
      v-if="prediction.links.length > 0"
      title="Likely links"
      :columns
      :rows="prediction.links"
      :max-height="170"
      @select="workbench.select(project.nodesOf([$event.id]))"
    />
    <p v-if="forecast.inspection?.effects.length" class="muted small">
      Links that only lead to the newcomer change no other node. If they run both ways, the filter's output changes most
      at {{ forecast.inspection.effects[0].id }}, by {{ formatNumber(forecast.inspection.effects[0].change) }}; colour
      the graph by "Newcomer's effect" to see the rest.
    </p>
  </PanelSection>
</template>

<style scoped>
.pager {
  margin: -8px 0 -4px -6px;
  gap: 2px;
}

.admit {
  align-items: flex-end;
}
</style>
