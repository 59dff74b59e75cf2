<script setup lang="ts">
import { FileUp } from '@lucide/vue';
import { onUnmounted, ref } from 'vue';
import { EmptyState } from '../ui';
import { host } from '../app/client';
import { openPath } from '../app/files';
import { notify } from '../app/notices';

const dragging = ref(false);

function onEnter({ dataTransfer }: DragEvent): void {
  dragging.value = dataTransfer?.types.includes('Files') ?? false;
}
addEventListener('dragenter', onEnter);
onUnmounted(() => removeEventListener('dragenter', onEnter));

async function onDrop({ dataTransfer }: DragEvent): Promise<void> {
  dragging.value = false;
  const [file, another] = dataTransfer?.files ?? [];
  if (another) notify('Drop one file: the graph. A node table can be joined to it in the Data step.', 'warning');
  else if (file) await openPath(await host.adoptFile(file));
}
</script>

<template>
  <div
    v-if="dragging"
    class="drop"
    data-testid="drop-target"
    @dragover.prevent
    @dragleave="dragging = false"
    @drop.prevent="onDrop"
  >
    <EmptyState :icon="FileUp" title="Drop to open">A graph file or a Sonde project.</EmptyState>
  </div>
</template>

<style scoped>
.drop {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: grid;
  outline: 2px dashed var(--accent);
  outline-offset: -16px;
  background: color-mix(in srgb, var(--ground) 94%, transparent);
}
.drop > * {
  pointer-events: none;
}
</style>
