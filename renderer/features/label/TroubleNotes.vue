<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { disagreementsOf } from '../../../core/contract/label';
import { quote } from '../../../core/wording';
import { service } from '../../app/client';
import { messageOf, notify } from '../../app/notices';
import { useProject } from '../../app/project';
import { useRemembered } from '../../app/remembered';
import { CalloutNote, formatCount, StatusTag } from '../../ui';
import { useEstimates } from './estimates-store';
import { useLabelStore } from './store';

const project = useProject();
const store = useLabelStore();
const results = useEstimates();

const outbox = computed(() => store.dispatcher.outbox);
const held = computed(() => outbox.value.entries.value.filter(({ kind }) => kind === 'reply').length);
const surplus = computed(() => held.value > 0 && !store.shown && !store.follower.running);
const disputed = computed(() => disagreementsOf(project.question!).length);
const misplaced = computed(() => project.question!.answers.filter(({ givenFor }) => givenFor).length);
const verdict = computed(() => results.findings.find(({ topic, warning }) => topic === 'verdict' && warning));

/** Columns that resemble the answers for a good reason, as last year's readings would. */
const trusted = useRemembered<string[]>('label.trusted', []);
const copy = computed(() => results.estimates?.copies.find((name) => !trusted.value.includes(name)));

async function withhold(column: string): Promise<void> {
  for (const text of await service.project.withhold({ column })) notify(text, 'info');
}
</script>

<template>
  <CalloutNote
    v-if="outbox.failure.value"
    tone="error"
    :title="held > 0 ? `${formatCount(held, 'answer is', 'answers are')} not saved` : undefined"
  >
    {{ messageOf(outbox.failure.value) }}
    <template #actions>
      <NButton size="small" @click="outbox.retry()">Try again</NButton>
      <NButton size="small" @click="outbox.discard()">Discard</NButton>
    </template>
  </CalloutNote>
  <CalloutNote v-else-if="surplus" tone="warning">
    {{ formatCount(held, 'answer was', 'answers were') }} typed after the queue had ended.
    <button class="link" type="button" @click="outbox.discard()">Discard</button>
  </CalloutNote>
  <CalloutNote
    v-if="misplaced > 0"
    tone="error"
    :title="`${formatCount(misplaced, 'answer is', 'answers are')} on the wrong rows`"
  >
    Sonde 0.1 kept their row numbers when a newer table was imported.
    <template #actions><NButton size="small" @click="service.data.realign()">Move them back</NButton></template>
  </CalloutNote>
  <p v-if="store.stranded.size + disputed > 0" class="row small">
    <StatusTag v-if="store.stranded.size > 0" tone="warning">{{
      formatCount(store.stranded.size, 'stranded answer')
    }}</StatusTag>
    <StatusTag v-if="disputed > 0" tone="warning">{{ formatCount(disputed, 'disagreement') }}</StatusTag>
    <button v-if="store.tab !== 'answers'" class="link" type="button" @click="store.tab = 'answers'">Show</button>
  </p>
  <CalloutNote
    v-if="results.follower.error || results.follower.cancelled"
    :tone="results.follower.error ? 'error' : 'warning'"
  >
    {{ results.follower.error ?? 'Estimating was cancelled, so what is shown is stale.' }}
    <button class="link" type="button" @click="results.follower.retry()">Estimate again</button>
  </CalloutNote>
  <CalloutNote v-else-if="copy !== undefined && store.tab === 'queue'" tone="warning">
    The column {{ quote(copy) }} all but equals your answers. If it holds them, the estimates only seem good.
    <template #actions>
      <NButton size="small" @click="withhold(copy)">It holds them: leave it out</NButton>
      <NButton size="small" @click="trusted = [...trusted, copy]">Keep it</NButton>
    </template>
  </CalloutNote>
  <CalloutNote v-else-if="verdict && store.tab === 'queue'" tone="warning">{{ verdict.text }}</CalloutNote>
</template>
