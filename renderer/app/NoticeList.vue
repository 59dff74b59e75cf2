<script setup lang="ts">
import { X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { CalloutNote, IconButton } from '../ui';
import { dismiss, notices, type Notice } from './notices';

function act(notice: Notice): unknown {
  dismiss(notice);
  return notice.action?.run();
}
</script>

<template>
  <div class="notices stack" aria-live="polite">
    <CalloutNote v-for="notice in notices" :key="notice.text" :tone="notice.tone" class="notice">
      <div class="message">
        <span class="grow">{{ notice.text }}</span>
        <IconButton :icon="X" label="Dismiss" class="dismiss" @click="dismiss(notice)" />
      </div>
      <template v-if="notice.action" #actions>
        <NButton size="small" @click="act(notice)">{{ notice.action.label }}</NButton>
      </template>
    </CalloutNote>
  </div>
</template>

<style scoped>
.notices {
  position: absolute;
  bottom: 12px;
  left: 12px;
  z-index: 10;
  align-items: start;
  gap: 6px;
  max-width: 480px;
}
.notice {
  border: 1px solid var(--line);
  box-shadow: var(--shadow);
}
.message {
  display: flex;
  gap: 8px;
}
.dismiss {
  margin: -4px -6px -4px 0;
}
</style>
