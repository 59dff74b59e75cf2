<script setup lang="ts">
import ComparisonView from './ComparisonView.vue';
import { useArrivalsView } from './graph-view';
import { useModels } from './models';
import ModelSummary from './ModelSummary.vue';
import NewcomerSection from './NewcomerSection.vue';
import TrainingForm from './TrainingForm.vue';
import TrainingProgress from './TrainingProgress.vue';

const models = useModels();
useArrivalsView();
</script>

<template>
  <TrainingProgress v-if="models.job.running" />
  <TrainingForm v-else-if="!models.model || models.settingUp" />
  <template v-else>
    <ModelSummary :model="models.model" />
    <NewcomerSection :key="models.model.id" :model="models.model" />
    <ComparisonView v-model:open="models.comparing" :model="models.model" />
  </template>
</template>
