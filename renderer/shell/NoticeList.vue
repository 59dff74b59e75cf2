<script setup lang="ts">
import { X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, watch } from 'vue';
import { CalloutNote, IconButton } from '../ui';
import { projectState } from '../app/client';
import { dismiss, fades, notices, type Notice } from '../app/notices';

const passing = computed(() => notices.value.findLast(fades));
const lasting = computed(() => notices.value.filter((notice) => !fades(notice)));

// What was said of another project, or of an edit that has been undone, no longer holds.
watch(
  [() => projectState.value?.session, () => projectState.value?.redo],
  ([session, undone], [before]) => (session !== before || undone) && (notices.value = []),
  { flush: 'sync' },
);

function act(notice: Notice): unknown {
  dismiss(notice);
  return notice.action?.run();
}
</script>

<template>
  <div class="notices" aria-live="polite">
    <CalloutNote v-if="passing" :tone="passing.tone" class="passing">{{ passing.text }}</CalloutNote>
    <CalloutNote v-for="notice in lasting" :key="notice.text" :tone="notice.tone" class="lasting">
      <div class="message">
        <span class="grow">{{ notice.text }}</span>
        <NButton v-if="notice.action" size="small" @click="act(notice)">{{ notice.action.label }}</NButton>
        <IconButton :icon="X" label="Dismiss" @click="dismiss(notice)" />
      </div>
    </CalloutNote>
  </div>
</template>

<style scoped>
/* Neither kind covers any work: one lies in the empty middle of the top bar, and the other has a row of its own. */
.notices {
  max-height: 30vh;
  margin-right: 8px;
  overflow: auto;
}
.notices .passing {
  position: fixed;
  top: 6px;
  right: 130px;
  z-index: 10;
  max-width: 55vw;
  padding-block: 6px;
  pointer-events: none;
}
.lasting {
  margin-top: 6px;
}
.message {
  display: flex;
  gap: 8px;
}
.message > button {
  flex: none;
  margin-block: -4px;
}
</style>
