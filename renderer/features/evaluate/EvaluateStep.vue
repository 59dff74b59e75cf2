<script setup lang="ts">
import { computed } from 'vue';
import { useProject } from '../../app/project';
import { useStepView } from '../../app/workbench';
import ComparisonCharts from './ComparisonCharts.vue';
import ComparisonForm from './ComparisonForm.vue';
import ComparisonSummary from './ComparisonSummary.vue';
import MethodChoices from './MethodChoices.vue';
import { useEvaluateStore } from './store';

const project = useProject();
const store = useEvaluateStore();

const marks = computed(() => {
  const { method } = store;
  if (!method) return [];
  const label = `${method.title}: picks${method.draws > 1 ? ' of the first draw' : ''}`;
  return [{ label, style: 'pick' as const, numbered: true, nodes: project.nodesOf(method.picks) }];
});
useStepView(() => ({ marks: marks.value }));
</script>

<template>
  <template v-if="project.question">
    <ComparisonForm :question="project.question" />
    <template v-if="store.comparison && store.method">
      <ComparisonSummary :comparison="store.comparison" />
      <ComparisonCharts :comparison="store.comparison" :method="store.method" />
    </template>
    <MethodChoices v-if="store.choices && store.source" :choices="store.choices" />
  </template>
</template>
