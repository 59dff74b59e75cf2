<script setup lang="ts">
import { computed } from 'vue';
import { searchCurveChart } from '../../../../core/charts/search-curve';
import {
  conclusionOptions,
  describeOutlook,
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
    <p v-else-if="store.outlook">{{ describeOutlook(store.outlook, conclusions) }}</p>
    <p v-else-if="store.outlookFollower.running" class="muted">Working out what further checks would buy…</p>
    <p v-else class="muted">
      {{ store.outlookFollower.error ?? 'There is no telling yet what further checks would buy.' }}
    </p>
  </PanelSection>
</template>
