<script setup lang="ts">
import { computed } from 'vue';
import { searchCurveChart } from '../../../../core/charts/search-curve';
import {
  conclusionOptions,
  describeLearningCurve,
  describeSearch,
  describeStopping,
  type Conclusions,
} from '../../../../core/contract/conclusions';
import { CalloutNote, ChartFigure, FoldedSection, PanelSection, SchemaForm } from '../../../ui';
import { useConclusions } from './store';

const { conclusions } = defineProps<{ conclusions: Conclusions }>();
const store = useConclusions();

const search = computed(() => conclusions.search);
const chart = computed(() => searchCurveChart.bind(undefined, search.value!.curve));
</script>

<template>
  <PanelSection title="When to stop">
    <template v-if="search">
      <CalloutNote :tone="search.reached ? 'success' : 'neutral'">{{ describeStopping(search) }}</CalloutNote>
      <p>{{ describeSearch(search) }}</p>
      <ChartFigure v-if="search.curve.length > 1" title="Positives found" :chart :height="150" />
      <FoldedSection title="The test of recall" nested>
        <SchemaForm v-model="store.options" :schema="conclusionOptions" :only="['recall', 'confidence', 'inOrder']" />
      </FoldedSection>
    </template>
    <p v-else-if="store.learningCurve">{{ describeLearningCurve(store.learningCurve, conclusions) }}</p>
    <p v-else-if="store.learningCurveFollower.running" class="muted">Working out what further checks would buy…</p>
    <p v-else class="muted">
      {{ store.learningCurveFollower.error ?? 'There is no telling yet what further checks would buy.' }}
    </p>
  </PanelSection>
</template>
