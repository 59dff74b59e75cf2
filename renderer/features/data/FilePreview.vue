<script setup lang="ts">
import { ref, watch } from 'vue';
import type { Understanding } from '../../../core/contract/data';
import { CalloutNote, WideView } from '../../ui';
import { useDataStore } from './store';
import TablePreview from './TablePreview.vue';

defineProps<{ understood: Understanding }>();
const data = useDataStore();

/** A file that waits comes to the front. Once it is in, the analyst stays wherever they are. */
const open = ref(false);
watch(
  () => data.pending?.preview !== undefined,
  (waiting) => (open.value ||= waiting),
  { immediate: true },
);
</script>

<template>
  <WideView v-model:open="open" title="File preview">
    <CalloutNote v-if="!data.request.file" tone="neutral">
      This is how the file was read. To read it in another way, import it again as a newer version.
    </CalloutNote>
    <TablePreview
      v-if="understood.table"
      :table="understood.table"
      :layout="understood.layout"
      :disabled="!data.request.file"
    />
    <TablePreview
      v-if="understood.nodeTable"
      :table="understood.nodeTable"
      layout="points"
      :disabled="!data.request.nodes && !(data.request.file && data.request.nodesSheet)"
      of-nodes
    />
  </WideView>
</template>
