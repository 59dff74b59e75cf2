<script setup lang="ts">
import { computed } from 'vue';
import { relianceRows, type Estimates } from '../../../core/contract/label';
import { capitalised } from '../../../core/wording';
import { formatPercent, PanelSection } from '../../ui';

const { estimates } = defineProps<{ estimates: Estimates }>();
const rows = computed(() => relianceRows(estimates));
</script>

<template>
  <PanelSection
    v-if="rows.length > 0"
    title="What the estimates rest on"
    hint="The share of the differences among the answers that goes with each. Select a node to see the reasons for its own estimate."
  >
    <dl class="bars small">
      <template v-for="{ title, share, explained } in rows" :key="title">
        <dt class="ellipsis" :class="{ muted: !explained }" :title>{{ capitalised(title) }}</dt>
        <dd class="row">
          <span class="bar" :class="{ explained }" :style="{ width: `${share * 70}%` }" />
          {{ formatPercent(share) }}
        </dd>
      </template>
    </dl>
  </PanelSection>
</template>

<style scoped>
.bars {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  gap: 4px 8px;
}
.bar {
  height: 8px;
  border-radius: 2px;
  background: var(--control-line);
}
.explained {
  background: var(--accent);
}
</style>
