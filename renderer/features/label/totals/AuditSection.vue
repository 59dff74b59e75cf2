<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import {
  describeAudit,
  describePrecision,
  MOST_AUDITED,
  sizeFor,
  suggestedSize,
  type Conclusions,
} from '../../../../core/contract/conclusions';
import { service } from '../../../app/client';
import { CalloutNote, NumberField, PanelSection } from '../../../ui';
import { useLabelStore } from '../store';
import { useConclusions } from './store';

const { conclusions } = defineProps<{ conclusions: Conclusions }>();
const label = useLabelStore();
const store = useConclusions();

/** Whichever of the two was typed last decides. */
const wish = ref<{ size?: number; margin?: number }>({});
const size = computed(() => {
  const { precision, measure } = conclusions;
  const { size: typed, margin } = wish.value;
  const needed = margin && precision ? sizeFor(precision, measure ? margin : margin / 100) : suggestedSize(precision);
  return typed ?? Math.min(MOST_AUDITED, Math.max(1, needed));
});
const marginLabel = computed(() => {
  const unit = conclusions.measure ? conclusions.measure.unit : 'points';
  return `Wanted margin${unit ? ` (${unit})` : ''}`;
});

async function start(): Promise<void> {
  await service.conclusions.startAudit({ size: size.value });
  label.dispatcher.choose(undefined);
  label.tab = 'queue';
}
</script>

<template>
  <PanelSection title="Audits">
    <CalloutNote v-for="audit in conclusions.audits" :key="audit.time" tone="info">
      {{ describeAudit(audit, conclusions) }}
    </CalloutNote>
    <p v-if="conclusions.audits.length === 0" class="muted">
      A random sample gives totals that hold whatever the model is, and scores today’s estimates.
    </p>
    <div v-if="store.waiting > 0" class="row">
      <NButton size="small" @click="label.tab = 'queue'">Go on with the audit</NButton>
      <NButton size="small" @click="service.conclusions.stopAudit({})">Stop the audit</NButton>
    </div>
    <form v-else-if="conclusions.precision?.open !== 0" class="stack" @submit.prevent="start">
      <div class="columns">
        <NumberField
          :model-value="size"
          label="Nodes to audit"
          integer
          :min="1"
          :max="MOST_AUDITED"
          @update:model-value="wish = { size: $event }"
        />
        <NumberField
          v-if="conclusions.precision"
          :model-value="wish.margin"
          :label="marginLabel"
          placeholder="optional"
          optional
          :above="0"
          @update:model-value="wish = { margin: $event }"
        />
      </div>
      <p class="muted small">{{ describePrecision(conclusions, size) }}</p>
      <NButton attr-type="submit">{{
        conclusions.audits.length > 0 ? 'Start another audit' : 'Start an audit'
      }}</NButton>
    </form>
  </PanelSection>
</template>
