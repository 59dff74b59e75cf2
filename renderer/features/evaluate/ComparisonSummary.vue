<script setup lang="ts">
import { computed } from 'vue';
import { goals } from '../../../core/contract';
import {
  baselineMethod,
  checksSaved,
  describeComparison,
  finalChecks,
  finalScore,
  leadingMethod,
  type SavedComparison,
} from '../../../core/contract/evaluate';
import { CalloutNote, formatNumber, PanelSection, StatTiles, StatusTag, type Stat } from '../../ui';
import { useEvaluateStore } from './store';

const { comparison } = defineProps<{ comparison: SavedComparison }>();

const store = useEvaluateStore();
const stats = computed((): Stat[] => {
  const { goal } = comparison;
  const [method, baseline] = [leadingMethod(comparison), baselineMethod(comparison)];
  const own = {
    label: method.title,
    value: goals[goal].score.format(finalScore(method)),
    note: goals[goal].score.unit,
  };
  if (!baseline || baseline === method) return [own];
  const saved = checksSaved(method);
  return [
    own,
    {
      label: 'Random',
      value: goals[goal].score.format(finalScore(baseline)),
      note: `± ${goals[goal].score.format(baseline.points.at(-1)!.spread)}`,
    },
    saved
      ? {
          label: 'Checks saved',
          value: `${saved}${method.saving!.atMost ? '+' : ''}`,
          note: `of ${finalChecks(baseline)}`,
        }
      : { label: 'Checks made', value: formatNumber(finalChecks(method)), note: `random: ${finalChecks(baseline)}` },
  ];
});
</script>

<template>
  <PanelSection title="Result">
    <template #actions>
      <StatusTag v-if="comparison.methods.some(({ exact }) => !exact)" tone="warning">Estimated</StatusTag>
      <StatusTag v-if="store.stale" tone="warning">Stale</StatusTag>
    </template>
    <CalloutNote v-if="store.stale" tone="warning"
      >The question or its data have changed since. Compare again.</CalloutNote
    >
    <StatTiles :stats />
    <p>{{ describeComparison(comparison) }}</p>
    <p v-for="note in comparison.notes" :key="note" class="muted small">{{ note }}</p>
  </PanelSection>
</template>
