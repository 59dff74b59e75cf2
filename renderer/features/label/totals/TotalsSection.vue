<script setup lang="ts">
import { computed } from 'vue';
import {
  conclusionOptions,
  describeBasis,
  describeFinding,
  totalRows,
  type Conclusions,
  type TotalRow,
} from '../../../../core/contract/conclusions';
import {
  FoldedSection,
  NumberField,
  PanelSection,
  SchemaForm,
  SmallTable,
  StatusTag,
  type TableColumn,
} from '../../../ui';
import { useConclusions } from './store';

const { conclusions } = defineProps<{ conclusions: Conclusions }>();
const store = useConclusions();

const rows = computed(() => totalRows(conclusions));
const columns = computed((): TableColumn<TotalRow>[] => [
  { title: conclusions.measure ? 'Quantity' : 'Class', value: ({ title }) => title },
  { title: 'Estimate', value: ({ total }) => total.estimate, text: ({ estimate }) => estimate },
  { title: '95% interval', value: ({ interval }) => interval },
  ...(rows.value.some(({ share }) => share)
    ? [
        {
          title: 'Share',
          value: ({ share, total }: TotalRow) => share && total.share!.estimate,
          text: ({ share = '' }: TotalRow) => share,
        },
      ]
    : []),
]);
</script>

<template>
  <PanelSection title="How many in all?">
    <template v-if="rows.length > 0" #actions>
      <StatusTag v-if="rows[0].total.basis === 'model'" tone="warning">Model’s opinion</StatusTag>
      <StatusTag v-else tone="success">Audited</StatusTag>
    </template>
    <template v-if="rows.length > 0">
      <p>{{ describeFinding(conclusions)!.join('') }}</p>
      <SmallTable title="Totals" :columns :rows :max-height="230" />
      <p class="muted small">{{ describeBasis(conclusions) }}</p>
    </template>
    <p v-else class="muted">There are too few answers for a total. Answer some nodes, or start with an audit.</p>
    <template v-if="conclusions.measure">
      <NumberField
        label="Count and map the nodes above"
        placeholder="a limit"
        optional
        :model-value="store.options.above"
        @update:model-value="store.options = { ...store.options, above: $event }"
      />
      <FoldedSection title="Name and unit" nested>
        <SchemaForm v-model="store.options" :schema="conclusionOptions" :only="['quantity', 'unit']" />
      </FoldedSection>
    </template>
  </PanelSection>
</template>
