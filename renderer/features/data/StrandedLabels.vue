<script setup lang="ts">
import { computed } from 'vue';
import type { StrandedLabel } from '../../../core/contract/data';
import { CalloutNote, formatCount, PanelSection, SmallTable } from '../../ui';

const { labels } = defineProps<{ labels: readonly StrandedLabel[] }>();

const columns = computed(() => [
  { title: 'Id', value: ({ id }: StrandedLabel) => id },
  { title: 'Label', value: ({ label }: StrandedLabel) => label, text: ({ label }: StrandedLabel) => String(label) },
  ...(labels.some(({ description }) => description)
    ? [{ title: 'Node', value: ({ description }: StrandedLabel) => description }]
    : []),
  { title: 'Question', value: ({ question }: StrandedLabel) => question },
]);
</script>

<template>
  <PanelSection>
    <CalloutNote tone="warning">
      This graph lacks the nodes of {{ formatCount(labels.length, 'label') }}. A stranded label is kept, and counts
      again if its node returns.
    </CalloutNote>
    <SmallTable title="Stranded labels" :columns :rows="labels" :max-height="160" />
  </PanelSection>
</template>
