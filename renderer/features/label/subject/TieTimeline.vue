<script setup lang="ts">
import { extent, max } from 'd3-array';
import { computed } from 'vue';
import type { Tie } from '../../../../core/contract/view';
import { tieDates } from './tie-text';

const LANE_HEIGHT = 56;
const LONGEST_STEM = 22;
/** Ties that fall on one of this many places along the axis, at one height, are drawn once. */
const PLACES = 400;

const { lanes, signed } = defineProps<{ lanes: { title: string; ties: Tie[] }[]; signed: boolean }>();

const all = computed(() => lanes.flatMap(({ ties }) => ties));
const span = computed(() => extent(all.value, ({ time }) => time) as [number, number]);
const largest = computed(() => max(all.value, ({ value = 0 }) => Math.abs(value)) || 1);
const ticks = computed(() => {
  const [first, last] = span.value;
  return [...new Set([first, (first + last) / 2, last].map((time) => tieDates.format(time)))];
});

function stemsOf(ties: Tie[]): Map<string, { x: string; y: number; tone: string }> {
  const [first, last] = span.value;
  return new Map(
    ties.flatMap(({ time, value = 0 }) => {
      if (time === undefined) return [];
      const place = last > first ? Math.round((PLACES * (time - first)) / (last - first)) : PLACES / 2;
      const y = LANE_HEIGHT / 2 - Math.round(LONGEST_STEM * (signed ? value / largest.value : 0.6));
      const tone = !signed || !value ? 'tone-neutral' : value < 0 ? 'tone-error' : 'tone-success';
      return [[`${place} ${y}`, { x: `${(100 * place) / PLACES}%`, y, tone }] as const];
    }),
  );
}
</script>

<template>
  <div class="card timeline small" role="img" :aria-label="`Ties from ${ticks[0]} to ${ticks.at(-1)}`">
    <template v-for="{ title, ties } in lanes" :key="title">
      <span class="muted">{{ title }}</span>
      <svg :height="LANE_HEIGHT">
        <line class="axis" x2="100%" :y1="LANE_HEIGHT / 2" :y2="LANE_HEIGHT / 2" />
        <g v-for="[key, { x, y, tone }] in stemsOf(ties)" :key :class="tone">
          <line :x1="x" :x2="x" :y1="LANE_HEIGHT / 2" :y2="y" />
          <circle :cx="x" :cy="y" r="3" />
        </g>
      </svg>
    </template>
    <div class="row muted ticks" :class="{ single: ticks.length === 1 }">
      <span v-for="tick in ticks" :key="tick">{{ tick }}</span>
    </div>
  </div>
</template>

<style scoped>
.timeline {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  column-gap: 16px;
  padding: 8px 20px 8px 14px;
}
svg {
  width: 100%;
  overflow: visible;
}
g {
  fill: var(--tone);
}
g line {
  stroke: var(--tone);
  stroke-opacity: 0.55;
  stroke-width: 1.5;
}
.axis {
  stroke: var(--control-line);
}
.ticks {
  grid-column: 2;
  justify-content: space-between;
}
.single {
  justify-content: center;
}
</style>
