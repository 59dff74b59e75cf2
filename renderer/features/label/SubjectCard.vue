<script setup lang="ts">
import { LocateFixed, Radar } from '@lucide/vue';
import { computed } from 'vue';
import { attributeText, type Question } from '../../../core/contract';
import { auditProgress, estimateOf, type Subject } from '../../../core/contract/label';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { formatCount, formatNumber, formatPercent, IconButton, StatusTag } from '../../ui';
import { answerText } from './captions';
import { isSameSubject } from './desk';
import { useEstimates } from './estimates-store';
import NodeChips from './NodeChips.vue';
import { useLabelStore } from './store';

const { subject, question } = defineProps<{ subject: Subject; question: Question }>();

const project = useProject();
const workbench = useWorkbench();
const store = useLabelStore();
const results = useEstimates();

const node = computed(() => store.nodeOf(subject));
const name = computed(() => store.nameOf(subject));
const earlier = computed(() => store.answerOf(subject));
const saving = computed(() => store.desk.unsaved.value.some((other) => isSameSubject(other, subject)));
const audited = computed(() => store.item?.origin === 'audit');

const tag = computed(() => {
  if (store.desk.chosen.value) return earlier.value ? 'Correcting' : 'Selected';
  const audit = audited.value ? auditProgress(question) : undefined;
  if (audit) return `Audit ${audit.size - audit.open.length + 1} of ${audit.size}`;
  return store.item?.origin === 'plan' ? 'From the plan' : undefined;
});

/** The neighbours of a node, or the nodes of a measurement. */
const related = computed(() => {
  if (node.value === undefined) return store.members?.nodes ?? new Int32Array();
  const { offsets, indices } = project.network!.graph;
  return indices.subarray(offsets[node.value], offsets[node.value + 1]);
});

const attributes = computed(() => {
  const { attributes, nameAttribute } = project.network!;
  const at = node.value;
  if (at === undefined) return [];
  const others = attributes.filter(({ name }) => name !== nameAttribute);
  const cells = others.map((column) => ({ name: column.name, text: attributeText(column, at) }));
  return [...(name.value === subject.id ? [] : [{ name: 'id', text: subject.id }]), ...cells].filter(
    ({ text }) => text,
  );
});

/** An audited node's estimate stays hidden, so that it cannot sway the answer that scores it. */
const expectation = computed(() => {
  const { estimates } = results;
  if (!estimates || node.value === undefined || audited.value || earlier.value?.label !== undefined) return undefined;
  if (!estimates.evidence[node.value]) return 'No evidence: nothing is answered in its part of the graph.';
  if (estimates.kind === 'classes') {
    return `Estimated as ${estimateOf(estimates, node.value)}, ${formatPercent(estimates.confidence[node.value])} likely.`;
  }
  const [mean, lower, upper] = [estimates.mean, estimates.lower, estimates.upper].map((values) =>
    formatNumber(values[node.value!]),
  );
  return `Estimated at ${mean}${estimates.scaleKnown ? ` (90% interval ${lower} to ${upper})` : ''}.`;
});

const isAverage = computed(() => question.plan.measurements?.kind === 'groups');
const relation = computed(() => {
  const count = related.value.length;
  if (!subject.measurement) return formatCount(count, 'neighbour');
  return `The ${isAverage.value ? 'average' : 'weighted sum'} of ${formatCount(count, 'node')}`;
});

function locate(): void {
  workbench.frame([...(node.value === undefined ? [] : [node.value]), ...related.value]);
}
</script>

<template>
  <section class="stack card-body">
    <header>
      <div class="row title">
        <h2 class="ellipsis" :title="name" aria-live="polite" data-testid="subject">{{ name }}</h2>
        <StatusTag v-if="tag" :tone="store.desk.chosen.value || audited ? 'info' : 'neutral'">{{ tag }}</StatusTag>
        <span class="grow" />
        <span v-if="saving" :key="subject.id" class="muted small saving">Saving…</span>
        <IconButton
          v-if="store.item?.informed.length"
          :icon="Radar"
          label="Light up the nodes that it informs"
          :aria-pressed="store.showInformed"
          @click="store.showInformed = !store.showInformed"
        />
        <IconButton :icon="LocateFixed" label="Zoom the graph to it" @click="locate" />
      </div>
      <p class="muted small">{{ store.item?.reason }}</p>
      <p v-if="expectation" class="small text">{{ expectation }}</p>
      <p v-if="earlier" class="small text">
        Now <strong>{{ answerText(earlier) }}</strong>, since
        {{ new Date(earlier.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) }}.
        <button class="link" type="button" @click="service.label.withdraw(subject)">Clear the answer</button>
      </p>
      <p v-if="earlier?.note" class="small text note">{{ earlier.note }}</p>
    </header>

    <dl v-if="attributes.length > 0" class="attributes small">
      <template v-for="(attribute, at) in attributes" :key="at">
        <dt class="muted ellipsis" :title="attribute.name">{{ attribute.name }}</dt>
        <dd class="text">{{ attribute.text }}</dd>
      </template>
    </dl>

    <NodeChips
      :title="relation"
      :nodes="related"
      :weights="subject.measurement && !isAverage ? store.members?.weights : undefined"
      :classes="question.classes"
    />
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
  font-size: 18px;
  letter-spacing: -0.01em;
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
.attributes {
  display: grid;
  grid-template-columns: fit-content(40%) minmax(0, 1fr);
  gap: 1px 12px;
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
