<script setup lang="ts">
import { useWorkbench } from '../../app/workbench';
import { WideView } from '../../ui';
import ComparisonView from './ComparisonView.vue';
import { useArrivalsView } from './graph-view';
import { useModels } from './models';
import ModelSummary from './ModelSummary.vue';
import NewcomerSection from './NewcomerSection.vue';
import PredictionTable from './PredictionTable.vue';
import TrainingForm from './TrainingForm.vue';
import TrainingProgress from './TrainingProgress.vue';

const models = useModels();
const workbench = useWorkbench();
useArrivalsView();

if (workbench.incomingRatings) {
  Object.assign(models, { kind: 'ratings', files: { ratings: workbench.incomingRatings }, settingUp: true });
  workbench.incomingRatings = undefined;
}
</script>

<template>
  <TrainingProgress v-if="models.job.running" />
  <TrainingForm v-else-if="!models.model || models.settingUp" />
  <template v-else>
    <ModelSummary :model="models.model" />
    <NewcomerSection :key="models.model.id" :model="models.model" />
    <WideView title="Baselines" :open="models.tab === 'baselines'" @update:open="models.setTab('baselines', $event)">
      <ComparisonView :model="models.model" />
    </WideView>
    <WideView
      v-if="(models.model.forecast?.count ?? 0) > 1"
      title="Predictions"
      :open="models.tab === 'predictions'"
      @update:open="models.setTab('predictions', $event)"
    >
      <PredictionTable :model="models.model" />
    </WideView>
  </template>
</template>
