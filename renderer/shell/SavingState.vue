<script setup lang="ts">
import { Check, Hourglass, ShieldCheck, Unplug } from '@lucide/vue';
import { computed, onUnmounted, ref, watch } from 'vue';
import { formatCount } from '../ui';
import { connected, link, openCalls, runningJobs } from '../app/client';
import { useProject } from '../app/project';
import { unsavedAnswers } from '../app/unsaved';

/** A save that is quicker than this does not make the bar flicker. */
const UNSEEN_MILLISECONDS = 300;

const project = useProject();

/** The oldest call that has no reply, and that the service has not listed as long work. It may be an edit. */
const awaited = computed(() => openCalls.value.find((id) => !runningJobs.value.some((job) => job.id === id)));
const overdue = ref(false);
watch([awaited, () => unsavedAnswers.value > 0], ([call, held], _, onCleanup) => {
  overdue.value &&= held;
  const timer = setTimeout(() => (overdue.value = held || call !== undefined), UNSEEN_MILLISECONDS);
  onCleanup(() => clearTimeout(timer));
});
const unsaved = computed(() => `${formatCount(unsavedAnswers.value, 'answer is', 'answers are')} not saved yet`);

function guardUnsaved(event: BeforeUnloadEvent): void {
  if (unsavedAnswers.value > 0) event.preventDefault();
}
addEventListener('beforeunload', guardUnsaved);
onUnmounted(() => removeEventListener('beforeunload', guardUnsaved));
</script>

<template>
  <span v-if="!connected" class="row state lost" role="alert">
    <Unplug :size="13" /> Connection lost. {{ unsavedAnswers > 0 ? `${unsaved}.` : '' }}
    {{ link.kind === 'trying' ? 'Trying again…' : '' }}
  </span>
  <span v-else-if="overdue && unsavedAnswers > 0" class="row state lost" role="alert">
    <Hourglass :size="13" /> {{ unsaved }}
  </span>
  <span v-else-if="overdue" class="row state"><Hourglass :size="13" /> Waiting for Sonde…</span>
  <span v-else-if="project.state?.path" class="row state" :title="project.state.path">
    <Check :size="13" /> Every change is saved
  </span>
  <span v-else class="row state"><ShieldCheck :size="13" /> Nothing leaves this computer</span>
</template>

<style scoped>
.state {
  gap: 4px;
}
.lost {
  color: var(--danger);
  font-weight: 600;
}
</style>
