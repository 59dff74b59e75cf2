<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import type { Question } from '../../../core/contract';
import { auditProgress, describeAudit, MOST_AUDITED } from '../../../core/contract/label';
import { service } from '../../app/client';
import { CalloutNote, formatCount, NumberField } from '../../ui';
import { useLabelStore } from './store';

/** Enough for an accuracy to within about 15 points. */
const USUAL_SIZE = 30;

const { question } = defineProps<{ question: Question }>();
const store = useLabelStore();
const size = ref<number | undefined>(USUAL_SIZE);

const open = computed(() => auditProgress(question)?.open.length ?? 0);
const outcome = computed(() => describeAudit(question));

async function start(): Promise<void> {
  await service.label.startAudit({ size: size.value ?? USUAL_SIZE });
  store.dispatcher.choose(undefined);
  store.tab = 'queue';
}
</script>

<template>
  <CalloutNote v-if="outcome" tone="info">{{ outcome }}</CalloutNote>
  <p v-else class="muted">
    Picked nodes are not typical ones. For a figure that holds for the whole graph, check a random sample: each is
    scored against today’s estimate before its answer is used.
  </p>
  <div v-if="open > 0" class="row">
    <span class="grow">{{ formatCount(open, 'node') }} of the audit to go.</span>
    <NButton size="small" @click="service.label.stopAudit({})">Stop the audit</NButton>
  </div>
  <form v-else class="columns start" @submit.prevent="start">
    <NumberField v-model="size" label="Nodes to audit" integer :min="1" :max="MOST_AUDITED" />
    <NButton attr-type="submit">{{ question.label.audit ? 'Start a new audit' : 'Start an audit' }}</NButton>
  </form>
</template>

<style scoped>
.start {
  align-items: end;
}
</style>
