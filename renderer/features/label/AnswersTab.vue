<script setup lang="ts">
import { computed } from 'vue';
import { goals, type Answer, type Question } from '../../../core/contract';
import { asksForMeasurements, labelOptions, type Subject } from '../../../core/contract/label';
import { service } from '../../app/client';
import {
  FoldedSection,
  formatCount,
  PanelSection,
  SchemaForm,
  SmallTable,
  StatusTag,
  type TableColumn,
} from '../../ui';
import { answerText } from './captions';
import ClassList from './ClassList.vue';
import DisagreementList from './DisagreementList.vue';
import ReviewerField from './ReviewerField.vue';
import { useLabelStore } from './store';

type Row = Answer & Subject;

const { question } = defineProps<{ question: Question }>();
const store = useLabelStore();

/** Newest first. */
const rows = computed((): Row[] => {
  if (!asksForMeasurements(question)) return question.answers.toReversed();
  const measured = question.plan.measured.map((answer) => ({ ...answer, measurement: true }));
  return [...measured, ...question.answers].sort((one, other) => one.time - other.time).reverse();
});
const skipped = computed(() => rows.value.filter(({ status }) => status === 'skipped').length);

const columns = computed((): TableColumn<Row>[] => [
  { title: 'Id', value: ({ id }) => id, text: store.nameOf },
  { title: 'Answer', value: (row) => row.label ?? answerText(row), text: answerText },
  ...(rows.value.some(({ reviewer }) => reviewer)
    ? [{ title: 'By', value: ({ reviewer }: Row) => reviewer ?? '' }]
    : []),
  ...(store.stranded.size > 0
    ? [{ title: 'Use', value: (row: Row) => (store.stranded.has(row) ? 'stranded' : '') }]
    : []),
  { title: 'Note', value: ({ note }) => note ?? '' },
]);
const noteColumns: TableColumn<Subject & { text: string }>[] = [
  { title: 'Id', value: ({ id }) => id, text: store.nameOf },
  { title: 'Note', value: ({ text }) => text },
];

const turnTo = ({ id, measurement }: Subject): void => store.turnTo({ id, measurement });
</script>

<template>
  <DisagreementList :question />
  <ReviewerField />
  <ClassList v-if="!goals[question.goal].numeric" :question />
  <PanelSection>
    <SmallTable v-if="rows.length > 0" title="Answers, newest first" :columns :rows :max-height="260" @select="turnTo">
      <template #Use="{ row }"><StatusTag v-if="store.stranded.has(row)" tone="warning">Stranded</StatusTag></template>
    </SmallTable>
    <p class="muted small">
      {{ rows.length > 0 ? 'Choose one to correct it.' : 'Answers will be listed here, to look over and correct.' }}
      <button v-if="skipped > 0" class="link" type="button" @click="service.label.unskip({})">
        Ask again for {{ formatCount(skipped, 'skip') }}
      </button>
    </p>
    <p v-if="store.stranded.size > 0" class="muted small">
      The graph no longer has the node of a stranded answer, so it is not used until that returns.
    </p>
    <SmallTable
      v-if="question.notes?.length"
      title="Notes without an answer"
      :columns="noteColumns"
      :rows="question.notes"
      :max-height="160"
      @select="turnTo"
    />
  </PanelSection>
  <FoldedSection title="Settings">
    <SchemaForm
      :schema="labelOptions"
      :only="goals[question.goal].numeric ? ['order'] : undefined"
      :model-value="question.label.options"
      @update:model-value="service.label.setOptions({ options: $event })"
    />
  </FoldedSection>
</template>
