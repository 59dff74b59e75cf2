<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { convergenceChart } from '../../../core/charts/arrivals';
import type { ChartTheme } from '../../../core/charts/theme';
import { ChartFigure, formatPercent, PanelSection } from '../../ui';
import { useModels } from './models';

const models = useModels();
const chart = computed(() => {
  const { convergence } = models;
  return convergence && ((theme: ChartTheme) => convergenceChart(convergence, theme));
});
</script>

<template>
  <PanelSection title="Training">
    <div class="row">
      <span class="grow muted" role="status">
        {{ models.job.stage ?? 'Starting' }}… {{ models.job.fraction ? formatPercent(models.job.fraction) : '' }}
      </span>
      <NButton size="small" @click="models.job.cancel">Cancel</NButton>
    </div>
    <ChartFigure v-if="chart" title="Convergence" :chart :height="220" />
  </PanelSection>
</template>
