<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { Question } from '../../../core/contract';
import { answersAbout, asksForMeasurements, checksLeft } from '../../../core/contract/label';
import { service } from '../../app/client';
import { useWorkbench } from '../../app/workbench';
import { CalloutNote, EmptyState, formatCount, PanelSection } from '../../ui';
import AnswerPad from './AnswerPad.vue';
import GoalChoice from './GoalChoice.vue';
import PracticeScore from './PracticeScore.vue';
import { useLabelStore } from './store';
import { useSubjectStore } from './subject/store';
import SubjectViews from './subject/SubjectViews.vue';
import SubjectCard from './SubjectCard.vue';

const { question } = defineProps<{ question: Question }>();
const store = useLabelStore();
const views = useSubjectStore();
const workbench = useWorkbench();

const untouched = computed(
  () =>
    !question.label.practice &&
    question.answers.length + question.plan.measured.length + question.plan.plans.length === 0,
);
const endedBy = computed(() => (store.follower.running ? undefined : store.dispatcher.line.queue.value?.endedBy));
const skipped = computed(
  () => answersAbout(question, asksForMeasurements(question)).filter(({ status }) => status === 'skipped').length,
);
</script>

<template>
  <div class="subject" role="group" aria-label="What to check" tabindex="0">
    <PanelSection v-if="untouched || store.needsPositive"><GoalChoice :question /></PanelSection>
    <template v-if="!store.needsPositive">
      <CalloutNote v-if="checksLeft(question) === 0 && store.shown" class="reached" tone="success">
        Budget reached. Go on, or
        <button class="link" type="button" @click="workbench.step = 'report'">write the report</button>.
      </CalloutNote>
      <SubjectCard v-if="store.shown" :subject="store.shown" :question />
      <EmptyState
        v-else-if="endedBy"
        :icon="CircleCheck"
        :title="endedBy === 'spending-cap' ? 'The spending cap is used up' : 'Nothing is left to ask'"
      >
        {{
          endedBy === 'spending-cap'
            ? 'The money left covers no further check. A new plan starts a new count.'
            : 'All that may be checked has been asked for.'
        }}
        Select any node to answer or correct it.
        <template v-if="skipped > 0" #actions>
          <NButton @click="service.label.unskip({})">Ask again for {{ formatCount(skipped, 'skip') }}</NButton>
        </template>
      </EmptyState>
      <PanelSection v-else-if="store.follower.running"><p class="muted">Choosing what to check…</p></PanelSection>
      <PanelSection v-if="!store.follower.running && (store.follower.error || store.follower.cancelled)">
        <CalloutNote :tone="store.follower.error ? 'error' : 'warning'">
          {{ store.follower.error ?? 'Choosing the next node was cancelled.' }}
          <button class="link" type="button" @click="store.follower.retry()">Try again</button>
        </CalloutNote>
      </PanelSection>
    </template>
  </div>
  <template v-if="!store.needsPositive">
    <PracticeScore v-if="question.label.practice" />
    <AnswerPad :question />
    <SubjectViews v-if="views.available && (store.shown || !endedBy)" />
  </template>
</template>

<style scoped>
.reached {
  margin: 10px 16px 0;
}
.subject {
  position: relative;
  flex: 1;
  min-height: 96px;
  overflow: hidden auto;
  outline-offset: -2px;
}
</style>
