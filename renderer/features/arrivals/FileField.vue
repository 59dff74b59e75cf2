<script setup lang="ts">
import { FileSpreadsheet, X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { host } from '../../app/client';
import { IconButton } from '../../ui';

defineProps<{ label: string; hint: string }>();
const path = defineModel<string>();

async function choose(): Promise<void> {
  path.value = (await host.chooseFile()) ?? path.value;
}
</script>

<template>
  <div class="row file">
    <FileSpreadsheet :size="18" :stroke-width="1.6" class="muted icon" />
    <div class="grow">
      <strong>{{ label }}</strong>
      <p v-if="path" class="small ellipsis">{{ host.fileName(path) }}</p>
      <p v-else class="small muted">{{ hint }}</p>
    </div>
    <IconButton v-if="path" :icon="X" :label="`Remove: ${label}`" @click="path = undefined" />
    <NButton v-else size="small" :aria-label="`Choose: ${label}`" @click="choose">Choose…</NButton>
  </div>
</template>

<style scoped>
.file {
  padding: 8px 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}

.icon {
  flex: none;
}
</style>
