<script setup lang="ts">
import { LocateFixed, Radar } from '@lucide/vue';
import { computed, nextTick } from 'vue';
import type { Question } from '../../../core/contract';
import { openAuditNodes } from '../../../core/contract/conclusions';
import { describeReviews, isSameSubject, type Subject } from '../../../core/contract/label';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { formatCount, IconButton, StatusTag } from '../../ui';
import { answerText, describeEstimate } from './captions';
import { useEstimates } from './estimates-store';
import { useExplanation } from './explanation-store';
import NodeChips from './NodeChips.vue';
import { useLabelStore } from './store';
import FactList from './subject/FactList.vue';
import { useSubjectStore } from './subject/store';
import WhyEstimate from './WhyEstimate.vue';

const { subject, question } = defineProps<{ subject: Subject; question: Question }>();

const project = useProject();
const workbench = useWorkbench();
const store = useLabelStore();
const views = useSubjectStore();
const results = useEstimates();
const why = useExplanation();

const node = computed(() => store.nodeOf(subject));
const name = computed(() => store.nameOf(subject));
const earlier = computed(() => store.answerOf(subject));
const saving = computed(() => store.dispatcher.unsaved.value.some((other) => isSameSubject(other, subject)));

const tag = computed(() => {
  if (earlier.value && store.stranded.has(earlier.value)) return 'Stranded';
  if (store.dispatcher.chosen.value) return earlier.value ? 'Correcting' : 'Selected';
  const drawn = views.blind && question.label.audits?.at(-1)?.nodes.length;
  if (drawn) return `Audit ${drawn - openAuditNodes(question).length + 1} of ${drawn}`;
  return store.item?.origin === 'plan' ? 'From the plan' : undefined;
});

/** The neighbours of a node, or the nodes of a measurement. */
const related = computed(() => {
  if (node.value === undefined) return store.members?.nodes ?? new Int32Array();
  const { offsets, indices } = project.network!.graph;
  return indices.subarray(offsets[node.value], offsets[node.value + 1]);
});

const expectation = computed(() => {
  const { estimates } = results;
  if (!estimates || node.value === undefined || views.blind || earlier.value?.label !== undefined) return undefined;
  return describeEstimate(estimates, node.value, question);
});

const isAverage = computed(() => question.plan.measurements?.kind === 'groups');
const relation = computed(() => {
  const count = related.value.length;
  if (!subject.measurement) return formatCount(count, 'neighbour');
  return `The ${isAverage.value ? 'average' : 'weighted sum'} of ${formatCount(count, 'node')}`;
});

function toggleInformed(): void {
  store.showInformed = !store.showInformed;
  views.graphInFront ||= store.showInformed;
}

async function locate(): Promise<void> {
  views.graphInFront = true;
  await nextTick();
  workbench.frame([...(node.value === undefined ? [] : [node.value]), ...related.value]);
}
</script>

<template>
  <section class="stack card-body">
    <header>
      <div class="row title">
        <h2 :class="{ repeated: views.inFront }" :title="name" dir="auto" aria-live="polite" data-testid="subject">
          {{ name }}
        </h2>
        <StatusTag v-if="tag" :tone="store.dispatcher.chosen.value || views.blind ? 'info' : 'neutral'">{{
          tag
        }}</StatusTag>
        <span class="grow" />
        <span v-if="saving" :key="subject.id" class="muted small saving">Saving…</span>
        <IconButton
          v-if="store.item?.informed.length"
          :icon="Radar"
          label="Light up the nodes that it informs"
          :aria-pressed="store.showInformed"
          @click="toggleInformed"
        />
        <IconButton :icon="LocateFixed" label="Zoom the graph to it" @click="locate" />
      </div>
      <p class="muted small">{{ store.item?.reason }}</p>
      <p v-if="expectation" class="small text">{{ expectation }}</p>
      <p v-if="earlier" class="small text">
        Now <strong>{{ answerText(earlier) }}</strong>{{ earlier.reviewer ? `, by ${earlier.reviewer}` : '' }}, since
        {{ new Date(earlier.date ?? earlier.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) }}.
        <button class="link" type="button" @click="service.label.withdraw(subject)">Clear the answer</button>
      </p>
      <p v-if="earlier?.reviews" class="small text">{{ describeReviews(earlier.reviews) }}</p>
      <p v-if="store.noteOn(subject)" class="small text note">{{ store.noteOn(subject) }}</p>
    </header>

    <template v-if="!views.inFront">
      <FactList v-if="node !== undefined" class="small" :facts="views.facts(node, { withProse: true })" />
      <NodeChips
        :title="relation"
        :nodes="related"
        :weights="subject.measurement && !isAverage ? store.members?.weights : undefined"
      />
    </template>
    <!-- It arrives last, so it stands last and moves nothing. -->
    <WhyEstimate v-if="why.explanation" :explanation="why.explanation" />
  </section>
</template>

<style scoped>
.card-body {
  gap: 8px;
  padding: 8px 16px 10px;
}
.title {
  gap: 6px;
}
h2 {
  min-width: 0;
  font-size: 15px;
  line-height: 1.3;
  overflow-wrap: anywhere;
}
/* The view beside the card has the name in full. */
.repeated {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
/* Seen only on a slow disk. */
.saving {
  animation: appear 0s 150ms backwards;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
.text {
  overflow-wrap: anywhere;
}
.note {
  margin-top: 4px;
  padding-left: 8px;
  border-left: 2px solid var(--control-line);
}
</style>
