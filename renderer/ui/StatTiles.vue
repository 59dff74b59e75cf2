<script setup lang="ts">
export interface Stat {
  label: string;
  value: string;
  /** A few words under the value, such as what it is compared with. */
  note?: string;
  /** What the figure means, shown when it is pointed at. */
  hint?: string;
}

const { stats, columns } = defineProps<{ stats: readonly Stat[]; columns?: number }>();
</script>

<template>
  <dl class="tiles" :style="{ gridTemplateColumns: `repeat(${columns ?? Math.min(3, stats.length)}, minmax(0, 1fr))` }">
    <div v-for="{ label, value, note, hint } in stats" :key="label" class="tile" :title="hint">
      <dt class="muted">{{ label }}</dt>
      <dd class="value ellipsis" :title="hint ?? value">{{ value }}</dd>
      <dd v-if="note" class="muted">{{ note }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.tiles {
  display: grid;
  gap: 6px;
}
.tile {
  padding: 7px 9px;
  border-radius: 8px;
  background: var(--sunken);
  font-size: 11.5px;
  line-height: 1.35;
}
.value {
  font-size: 18px;
  font-weight: 500;
  letter-spacing: -0.01em;
}
</style>
