<script setup lang="ts">
import { computed } from 'vue';
import { calibrationChart } from '../../../core/charts/calibration';
import { comparisonCurves } from '../../../core/charts/comparison-curves';
import { confusionChart, overlapChart } from '../../../core/charts/comparison-grids';
import type { ChartDefinition } from '../../../core/charts/theme';
import { goals } from '../../../core/contract';
import { finalChecks, ranked, type MethodResult, type SavedComparison } from '../../../core/contract/evaluate';
import { ChartFigure, formatCount, FoldedSection, SelectField, SmallTable, StatusTag, WideView } from '../../ui';
import { useEvaluateStore } from './store';
import { detailTables, methodTable } from './tables';

const { comparison, method } = defineProps<{ comparison: SavedComparison; method: MethodResult<string> }>();

const store = useEvaluateStore();
const curves = computed((): ChartDefinition =>
  comparisonCurves.bind(undefined, comparison.methods, goals[comparison.goal].score),
);
const overlap = computed((): ChartDefinition => overlapChart.bind(undefined, comparison.overlap));
const confusion = computed((): ChartDefinition | undefined => {
  return (
    method.confusion && confusionChart.bind(undefined, { classes: comparison.classes, confusion: method.confusion })
  );
});
const calibration = computed(
  (): ChartDefinition | undefined => method.calibration && calibrationChart.bind(undefined, method.calibration),
);

const checks = computed(() => formatCount(finalChecks(method), 'check'));
const caption = computed(() => {
  const { truth, draws } = comparison.settings;
  const source = truth === undefined ? 'your own answers' : `the column “${truth}”`;
  const band = draws > 1 ? ` The band is one standard deviation over ${draws} random draws.` : '';
  return `Truth from ${source}, for ${formatCount(comparison.known, 'node')}.${band}`;
});
const methodOptions = computed(() => comparison.methods.map(({ method, title }) => ({ value: method, label: title })));
</script>

<template>
  <WideView v-model:open="store.chartsInFront" title="Comparison">
    <div class="card">
      <ChartFigure
        :title="`${goals[comparison.goal].score.title} against checks`"
        :chart="curves"
        :height="Math.max(250, 32 * comparison.methods.length)"
        :caption
      >
        <template #actions><StatusTag v-if="store.stale" tone="warning">Stale</StatusTag></template>
      </ChartFigure>
    </div>
    <div class="card">
      <SmallTable
        :title="`With a budget of ${comparison.budgets.at(-1)}, best first`"
        :columns="methodTable(comparison)"
        :rows="ranked(comparison)"
        :marked="(row) => row === method"
        @select="store.inspected = $event.method"
      />
    </div>

    <template v-if="confusion">
      <SelectField
        class="inspected"
        label="Look closer at"
        :options="methodOptions"
        :model-value="method.method"
        @update:model-value="store.inspected = $event"
      />
      <div class="cards">
        <div class="card">
          <ChartFigure
            title="Confusion matrix"
            :chart="confusion"
            :height="300"
            :caption="`Unchecked nodes after ${checks}${method.draws > 1 ? ', in the average draw' : ''}. The diagonal is right.`"
          />
        </div>
        <div class="card">
          <ChartFigure
            v-if="calibration"
            title="Calibration"
            :chart="calibration"
            :height="300"
            caption="Dots under the line were too sure of themselves. A larger dot holds more nodes."
          />
          <div v-else class="stack">
            <strong>Calibration</strong>
            <p class="muted">This estimator gives scores, not probabilities, so there is nothing to check.</p>
          </div>
        </div>
      </div>
    </template>

    <div v-if="comparison.overlap.titles.length > 1" class="card">
      <ChartFigure
        title="Overlap between picks"
        :chart="overlap"
        :height="(comparison.overlap.titles.length > 4 ? 80 : 40) + 28 * comparison.overlap.titles.length"
        :caption="`The share of picks that two methods have in common, at the largest budget.`"
      />
    </div>
    <div class="card">
      <FoldedSection title="The figures as tables" summary="each can be saved as CSV" nested>
        <SmallTable v-for="table in detailTables(comparison, method)" :key="table.title" v-bind="table" />
      </FoldedSection>
    </div>
  </WideView>
</template>

<style scoped>
.inspected {
  max-width: 340px;
}
</style>
