<script setup lang="ts">
import { computed } from 'vue';
import { theme } from '../ui/theme';
import { markShapes } from '../../core/charts/graph/marks';
import type { Legend } from '../../core/charts/graph/paint';
import type { Marks, MarkStyle } from '../../core/charts/graph/scene';
import { shapeSvg } from '../../core/charts/graph/shapes';

const { marks = [] } = defineProps<{ legend?: Legend; marks?: readonly Marks[] }>();
const present = computed(() => marks.filter(({ nodes }) => nodes.length > 0));

function symbol(style: MarkStyle): string {
  const shapes = markShapes(style, { x: 0, y: 0 }, style === 'forbidden' ? 5 : 2, theme.value).map(shapeSvg);
  const reach = style === 'current' || style === 'required' ? 12 : 7;
  const box = [-reach, -reach, 2 * reach, 2 * reach].join(' ');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${shapes.slice(-2).join('')}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
</script>

<template>
  <ul v-if="legend || present.length" class="legend" aria-label="Legend">
    <li v-if="legend" class="title">
      <span class="ellipsis">{{ legend.title }}</span>
    </li>
    <li v-if="legend?.ramp">
      {{ legend.ramp.low }}
      <span class="ramp" :style="{ background: `linear-gradient(to right, ${legend.ramp.stops.join()})` }" />
      {{ legend.ramp.high }}
    </li>
    <li v-for="({ name, colour }, at) in legend?.swatches" :key="at" :title="name">
      <span class="swatch" :style="{ background: colour }" />
      <span class="ellipsis">{{ name }}</span>
    </li>
    <li v-for="{ label, style } in present" :key="label">
      <img :src="symbol(style)" alt="" width="14" height="14" />
      <span class="ellipsis">{{ label }}</span>
    </li>
  </ul>
</template>

<style scoped>
.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 1px 12px;
  padding: 4px 9px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  font-size: 11.5px;
}
li {
  display: flex;
  align-items: center;
  gap: 5px;
  max-width: 220px;
}
.title {
  font-weight: 600;
}
.swatch {
  flex: none;
  width: 9px;
  height: 9px;
  border-radius: 50%;
}
.ramp {
  width: 96px;
  height: 8px;
  border-radius: 4px;
}
</style>
