<script setup lang="ts">
import { computed } from 'vue';
import { comparisonSettings, type Choice, type ComparisonChoices } from '../../../core/contract/evaluate';
import { FoldedSection, SchemaForm } from '../../ui';
import ChoiceList from './ChoiceList.vue';
import { baselinesOf } from './draft';
import { useEvaluateStore } from './store';

const { choices } = defineProps<{ choices: ComparisonChoices }>();

const store = useEvaluateStore();
const baselines = computed(() => baselinesOf(choices));

function summaryOf(offered: readonly Choice[], chosen: readonly string[]): string {
  const titles = offered.filter(({ id }) => chosen.includes(id)).map(({ title }) => title);
  return titles.length > 1 ? `${titles.length} chosen` : (titles[0] ?? 'none');
}
</script>

<template>
  <FoldedSection title="Other ways to pick" :summary="summaryOf(baselines, store.draft.samplers)">
    <ChoiceList v-model="store.draft.samplers" v-model:parameters="store.draft.parameters" :choices="baselines" />
  </FoldedSection>
  <FoldedSection
    v-if="choices.estimators.length > 0"
    title="Other ways to estimate"
    :summary="summaryOf(choices.estimators, store.draft.estimators)"
  >
    <p class="muted small">
      Each is scored on the same picks, beside Sonde's estimate. Only the spectral methods have their own
      reconstruction.
    </p>
    <ChoiceList
      v-model="store.draft.estimators"
      v-model:parameters="store.draft.parameters"
      :choices="choices.estimators"
    />
  </FoldedSection>
  <FoldedSection title="Random picks" :summary="`${store.draft.repeats.draws} draws, seed ${store.draft.repeats.seed}`">
    <SchemaForm v-model="store.draft.repeats" :schema="comparisonSettings" :only="['draws', 'seed']" />
  </FoldedSection>
</template>
