<script setup lang="ts">
import { computed } from 'vue';
import { degreeChart } from '../../../core/charts/degrees';
import type { ChartDefinition } from '../../../core/charts/theme';
import type { GraphSummary } from '../../../core/contract/data';
import { ChartFigure, formatCount, formatNumber, formatPercent, PanelSection } from '../../ui';

const { summary } = defineProps<{ summary: GraphSummary }>();

const chart = computed<ChartDefinition>(() => {
  const { degrees } = summary;
  return (theme) => degreeChart(degrees, theme);
});

const caption = computed(() => {
  const { nodes, edges, components, largestComponent, isolated, weightRange } = summary;
  const [least, greatest] = (weightRange ?? []).map((weight) => formatNumber(weight));
  return [
    `A node has ${formatNumber((2 * edges) / nodes, 2)} neighbours on average.`,
    components > 1 && `The largest component holds ${formatPercent(largestComponent / nodes)} of the nodes.`,
    isolated > 0 && `${formatCount(isolated, 'node has', 'nodes have')} no edge.`,
    weightRange && (least === greatest ? `Every weight is ${least}.` : `Weights run from ${least} to ${greatest}.`),
  ]
    .filter(Boolean)
    .join(' ');
});
</script>

<template>
  <PanelSection>
    <ChartFigure title="Neighbours of each node" :chart :height="130" :caption />
  </PanelSection>
</template>
