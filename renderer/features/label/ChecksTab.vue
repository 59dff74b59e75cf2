<script setup lang="ts">
import { computed } from 'vue';
import { goals, type Question } from '../../../core/contract';
import type { Finding, Suspect } from '../../../core/contract/label';
import { useProject } from '../../app/project';
import { CalloutNote, formatNumber, formatPercent, PanelSection, SmallTable, type TableColumn } from '../../ui';
import { describeEstimate, estimateText } from './captions';
import { useEstimates } from './estimates-store';
import { useExplanation } from './explanation-store';
import RelianceBars from './RelianceBars.vue';
import { useLabelStore } from './store';
import { useSubjectStore } from './subject/store';
import WhyEstimate from './WhyEstimate.vue';

const { question } = defineProps<{ question: Question }>();
const project = useProject();
const views = useSubjectStore();
const store = useLabelStore();
const results = useEstimates();
const why = useExplanation();

/** An audited node's estimate is not shown. */
const selected = computed(() => (views.blind ? undefined : store.nodeOf(store.dispatcher.chosen.value)));

const tone = computed(() => {
  if (results.findings.some(({ topic, warning }) => topic === 'verdict' && warning)) return 'warning';
  return results.estimates?.check.verdict === 'predictive' && !goals[question.goal].search ? 'success' : 'neutral';
});
const about = (topic: Finding['topic']): string | undefined =>
  results.findings.find((finding) => finding.topic === topic)?.text;
const limits = computed(() => results.findings.filter(({ topic, warning }) => warning && topic !== 'verdict'));

const columns = computed((): TableColumn<Suspect>[] => [
  { title: 'Id', value: ({ id }) => id, text: store.nameOf },
  { title: 'Answer', value: ({ label }) => label, text: ({ label }) => String(label) },
  { title: 'Others say', value: ({ predicted }) => predicted, text: ({ predicted }) => estimateText(predicted) },
  goals[question.goal].numeric
    ? { title: 'Off by', value: ({ strength }) => strength, text: ({ strength }) => `${formatNumber(strength, 2)} sd` }
    : { title: 'Chance', value: ({ strength }) => strength, text: ({ strength }) => formatPercent(strength) },
]);
</script>

<template>
  <PanelSection v-if="selected !== undefined && results.estimates" :title="project.captionOf(selected)">
    <p>{{ describeEstimate(results.estimates, selected, question) }}</p>
    <WhyEstimate v-if="why.explanation" :explanation="why.explanation" />
  </PanelSection>
  <PanelSection v-if="!results.estimates" title="Can the estimates be trusted?">
    <p class="muted">
      {{ results.follower.running ? 'Estimating…' : 'Nothing is answered yet, so no node has evidence.' }}
    </p>
  </PanelSection>
  <PanelSection v-else title="Can the estimates be trusted?">
    <CalloutNote :tone>{{ about('verdict') }}</CalloutNote>
    <p v-if="about('check')">{{ about('check') }}</p>
    <p v-if="about('change')">{{ about('change') }}</p>
    <CalloutNote v-for="{ topic, text } in limits" :key="topic" tone="warning">{{ text }}</CalloutNote>
    <SmallTable
      v-if="results.estimates.check.suspects.length > 0"
      title="Answers that look wrong"
      :columns
      :rows="results.estimates.check.suspects"
      :max-height="170"
      @select="store.turnTo({ id: $event.id, measurement: $event.measurement })"
    />
  </PanelSection>
  <RelianceBars v-if="results.estimates" :estimates="results.estimates" />
</template>
