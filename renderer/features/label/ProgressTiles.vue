<script setup lang="ts">
import { computed } from 'vue';
import { goals, type Question } from '../../../core/contract';
import { answersAbout, asksForMeasurements, checksLeft, isAnswered } from '../../../core/contract/label';
import { formatNumber, StatTiles, type Stat } from '../../ui';
import { changeStat, checkStat, searchStats } from './captions';
import { useEstimates } from './estimates-store';
import { useLabelStore } from './store';
import { useConclusions } from './totals/store';

const { question } = defineProps<{ question: Question }>();
const store = useLabelStore();
const results = useEstimates();
const totals = useConclusions();

const progress = computed((): Stat => {
  const measured = asksForMeasurements(question) ? answersAbout(question, true) : [];
  const answers = question.answers.filter((answer) => !store.stranded.has(answer));
  const answered = [...measured, ...answers].filter(isAnswered);
  const left = checksLeft(question);
  const note = left === undefined ? 'no budget set' : left > 0 ? `${formatNumber(left)} to go` : 'budget reached';
  return { label: 'Answered', value: formatNumber(answered.length), note };
});

const stats = computed(() => {
  const search = totals.conclusions?.search;
  if (search) return searchStats(search);
  return [progress.value, checkStat(results.estimates, goals[question.goal].numeric), changeStat(results.estimates)];
});
</script>

<template>
  <StatTiles class="progress" :stats />
</template>

<style scoped>
/* A note that wrapped would move all that is below it from one answer to the next. */
.progress :deep(dd) {
  white-space: nowrap;
}
</style>
