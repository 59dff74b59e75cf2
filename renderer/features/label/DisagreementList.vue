<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { Question } from '../../../core/contract';
import {
  agreementsOf,
  describeAgreement,
  disagreementsOf,
  UNNAMED,
  type AnswerLabel,
  type Disagreement,
} from '../../../core/contract/label';
import { service } from '../../app/client';
import { PanelSection, SmallTable, type TableColumn } from '../../ui';
import { useLabelStore } from './store';

const { question } = defineProps<{ question: Question }>();
const store = useLabelStore();

const agreements = computed(() => agreementsOf(question).map(describeAgreement));
const rows = computed(() => disagreementsOf(question));
const reviewers = computed(() => [
  ...new Set(rows.value.flatMap(({ reviews }) => reviews.map(({ reviewer = UNNAMED }) => reviewer))),
]);

function labelBy({ reviews }: Disagreement, name: string): AnswerLabel | undefined {
  return reviews.find(({ reviewer = UNNAMED }) => reviewer === name)?.label;
}

const columns = computed((): TableColumn<Disagreement>[] => [
  { title: 'Id', value: ({ id }) => id },
  ...reviewers.value.map((name) => ({ title: name, value: (row: Disagreement) => labelBy(row, name) })),
]);

function settle(row: Disagreement, name: string): Promise<unknown> {
  return service.label.answer({ id: row.id, measurement: row.measurement, label: labelBy(row, name) });
}
</script>

<template>
  <PanelSection v-if="agreements.length > 0" title="Reviewers">
    <p v-for="text in agreements" :key="text" class="small">{{ text }}</p>
    <template v-if="rows.length > 0">
      <SmallTable title="Disagreements" :columns :rows :max-height="200">
        <template #Id="{ row }">
          <button class="link" type="button" @click="store.turnTo({ id: row.id, measurement: row.measurement })">
            {{ store.nameOf(row) }}
          </button>
        </template>
        <template v-for="name in reviewers" :key="name" #[name]="{ row }">
          <NButton
            v-if="labelBy(row, name) !== undefined"
            size="tiny"
            :type="labelBy(row, name) === row.label ? 'primary' : 'default'"
            :aria-label="`Settle ${store.nameOf(row)} as ${labelBy(row, name)}`"
            @click="settle(row, name)"
          >
            {{ labelBy(row, name) }}
          </NButton>
        </template>
      </SmallTable>
      <p class="muted small">Choose a label to settle on it. The filled one is in use until then.</p>
    </template>
  </PanelSection>
</template>
