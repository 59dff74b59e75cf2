<script setup lang="ts">
import { computed } from 'vue';
import { convergenceChart, violinChart } from '../../../core/charts/arrivals';
import type { ChartTheme } from '../../../core/charts/theme';
import type { Evaluation, SavedModel } from '../../../core/contract/arrivals';
import {
  CalloutNote,
  ChartFigure,
  formatCount,
  formatNumber,
  formatPercent,
  SmallTable,
  StatTiles,
  type TableColumn,
} from '../../ui';

type Score = Evaluation['results'][number];

const { model } = defineProps<{ model: SavedModel }>();

const columns = computed((): TableColumn<Score>[] => {
  const { metric, density, winner } = model.evaluation;
  return [
    { title: 'Method', value: ({ method, title }) => (method === 'default' ? `Default: ${winner}` : title) },
    { title: `Validation ${metric.toUpperCase()}`, value: ({ validation }) => validation },
    { title: 'Test MAE', value: ({ mae }) => mae },
    { title: 'Test RMSE', value: ({ rmse }) => rmse },
    ...density.groups.map((title, group) => ({ title, value: ({ maeByDensity }: Score) => maeByDensity[group] })),
  ];
});

const overview = computed(() => {
  const { counts, level, halfWidth, coverage } = model.evaluation;
  const unit = counts.users ? `ratings by ${formatCount(counts.users, 'user')}` : 'nodes';
  return [
    { label: 'Existing', value: formatNumber(counts.existing), note: unit },
    { label: 'Training', value: formatNumber(counts.training), note: 'to fit and to choose' },
    { label: 'Test', value: formatNumber(counts.test), note: 'only to score' },
    {
      label: `${formatPercent(level)} interval`,
      value: halfWidth === null ? 'None' : `±${formatNumber(halfWidth)}`,
      note: halfWidth === null ? 'too few arrivals' : `holds ${formatPercent(coverage)} of test values`,
    },
  ];
});

const anatomy = computed(() => {
  const { squaredBias, valueVariance, attachmentVariance, expectedLinks, muP, convexityBound, gap, cost } = model.fit;
  return [
    { label: 'Bias (e²)', value: formatNumber(squaredBias, 2) },
    { label: 'Values (v)', value: formatNumber(valueVariance) },
    { label: 'Attachment (S)', value: formatNumber(attachmentVariance) },
    { label: 'Links (Σp)', value: formatNumber(expectedLinks) },
    { label: 'Pull (μp)', value: formatNumber(muP), note: `convex from ${formatNumber(convexityBound)}` },
    {
      label: 'Cost',
      value: formatNumber(cost),
      note: gap === null ? undefined : gap < 1e-9 ? 'optimal' : `within ${formatPercent(gap)}`,
    },
  ];
});

const violins = computed(() => (theme: ChartTheme) => violinChart(model.evaluation, theme));
const convergence = computed(() => (theme: ChartTheme) => convergenceChart(model.fit, theme));
</script>

<template>
  <CalloutNote v-for="note in [...model.fit.warnings, ...model.source.notes]" :key="note" tone="warning">{{
    note
  }}</CalloutNote>
  <StatTiles :stats="overview" :columns="4" />
  <template v-if="model.evaluation.results.length > 0">
    <div class="card stack">
      <SmallTable
        title="Errors beside the baselines"
        :columns
        :rows="model.evaluation.results"
        :marked="({ method }) => method === 'default'"
        :max-height="480"
      />
      <p class="muted small">
        Lower is better. The last columns give test MAE by {{ model.evaluation.density.measure.toLowerCase() }}. An
        arrival shows up to {{ model.settings.known }} of its
        {{ model.source.kind === 'ratings' ? 'ratings' : 'links' }}.
      </p>
    </div>
    <div class="card">
      <ChartFigure
        title="Errors by data density"
        :chart="violins"
        :height="280"
        caption="A violin is widest where errors are commonest. The dot is the median, and the bar holds the middle half."
      />
    </div>
  </template>
  <div class="cards">
    <div class="card"><ChartFigure title="Convergence" :chart="convergence" :height="200" /></div>
    <div class="card stack">
      <strong>Learned attachment</strong>
      <StatTiles :stats="anatomy" />
      <p class="muted small">
        The first three add up to the squared error of one random draw of links. With nothing known about a newcomer it
        predicts {{ formatNumber(model.fit.prediction) }}{{ model.source.kind === 'ratings' ? ' on average' : '' }},
        through the filter h = ({{ model.fit.filter.map((tap) => formatNumber(tap)).join(', ') }}).
      </p>
    </div>
  </div>
</template>
