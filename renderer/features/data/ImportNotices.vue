<script setup lang="ts">
import { Check, Info, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import { describeLines, type Notice } from '../../../core/contract/data';
import { PanelSection } from '../../ui';
import { useDataStore } from './store';
import WaysOut from './WaysOut.vue';

const { notices } = defineProps<{ notices: readonly Notice[] }>();
const data = useDataStore();
const warningsFirst = computed(() => notices.toSorted((a, b) => b.level.localeCompare(a.level)));
</script>

<template>
  <PanelSection title="What the import changed">
    <p v-if="notices.length === 0" class="row muted">
      <Check :size="15" class="clean" /> Nothing was merged or dropped.
    </p>
    <ul v-else class="stack notices" aria-label="What the import changed">
      <li v-for="(notice, at) in warningsFirst" :key="at" class="row notice">
        <TriangleAlert
          v-if="notice.level === 'warning'"
          :size="15"
          class="icon warning"
          role="img"
          aria-label="Warning"
        />
        <Info v-else :size="15" class="icon muted" />
        <div class="grow">
          <p>{{ notice.text }}</p>
          <p v-if="notice.lines.length > 0" class="muted small">{{ notice.file }}, {{ describeLines(notice) }}</p>
          <div v-if="notice.waysOut && data.request.file" class="row wrap ways"><WaysOut :ways="notice.waysOut" /></div>
        </div>
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
.notices {
  padding: 0;
  list-style: none;
}
.notice {
  align-items: flex-start;
  overflow-wrap: anywhere;
}
.icon {
  flex: none;
  margin-top: 2px;
}
.warning {
  color: var(--warning);
}
.clean {
  color: var(--success);
}
.ways {
  gap: 0 12px;
}
</style>
