<script setup lang="ts">
import { range, tickStep } from 'd3-array';
import { computed, onMounted, onUnmounted, shallowRef, useTemplateRef } from 'vue';
import type { Network } from '../../../../core/contract';
import { useProject } from '../../../app/project';
import { formatNumber, theme } from '../../../ui';
import { useSiteColours } from './site-colours';
import { boxAround, distanceText, fit, placesAround, type Place } from './site-geometry';
import { useSubjectStore } from './store';

const MARGIN = 32;
const INSET = { width: 132, height: 92, margin: 8 };
/** More dots than this would hide each other, and hold up the next answer. */
const MOST_DOTS = 4000;
const MOST_LABELS = 60;
const LABEL = { width: 54, height: 24, characters: 14 };

const { node, coordinates, readings, near } = defineProps<{
  node: number;
  coordinates: NonNullable<Network['coordinates']>;
  /** Nearest first. */
  readings: Place[];
  /** The readings to zoom to. Without them the whole area is shown. */
  near?: Place[];
}>();

const project = useProject();
const subject = useSubjectStore();
const colours = useSiteColours();
const frame = useTemplateRef('frame');
const size = shallowRef({ width: 0, height: 0 });
const resizing = new ResizeObserver(([{ contentRect }]) => (size.value = contentRect));
onMounted(() => resizing.observe(frame.value!));
onUnmounted(() => resizing.disconnect());

const sites = computed(() => {
  const { length } = coordinates.x;
  return placesAround(coordinates, node, range(0, length, Math.ceil(length / MOST_DOTS)));
});
const whole = computed(() => boxAround([...sites.value, ...readings]));
/** A map that stands still is easier to follow, so it zooms only where that at least doubles the scale. */
const zoomed = computed(() => {
  const [all, close] = [whole.value, boxAround(near ?? [])].map((box) =>
    fit(box, size.value.width, size.value.height, MARGIN),
  );
  return near && close.scale > 2 * all.scale
    ? { view: close, inset: fit(whole.value, INSET.width, INSET.height, INSET.margin) }
    : { view: all };
});
const view = computed(() => zoomed.value.view);
const inset = computed(() => zoomed.value.inset);

function inSight({ east, north }: Place): boolean {
  const { box } = view.value;
  return box.west < east && east < box.east && box.south < north && north < box.north;
}

/** One path of round dots for each colour, since thousands of elements would be slow to draw. */
function dotPaths(places: Place[], { x, y } = view.value, colourOf = colours.value.ofSite): Map<string, string> {
  const paths = new Map<string, string>();
  for (const { node, east, north } of places) {
    const colour = colourOf(node);
    paths.set(colour, `${paths.get(colour) ?? ''}M${x(east).toFixed(1)} ${y(north).toFixed(1)}h0`);
  }
  return paths;
}
const visible = computed(() => sites.value.filter(inSight));
const dotSize = computed(() => Math.max(3, Math.min(11, 170 / Math.sqrt(visible.value.length))));

/** A reading whose label would cover a nearer one's keeps only its dot. */
const marks = computed(() => {
  const taken = [{ x: view.value.x(0), y: view.value.y(0) + LABEL.height / 2 }];
  return readings
    .filter(inSight)
    .slice(0, MOST_LABELS)
    .map((place, rank) => {
      const [x, y] = [view.value.x(place.east), view.value.y(place.north)];
      const free = taken.every((other) => Math.abs(other.x - x) > LABEL.width || Math.abs(other.y - y) > LABEL.height);
      if (free) taken.push({ x, y });
      const label = subject.labelOf(place.node)!;
      const text = free ? String(label).slice(0, LABEL.characters) : undefined;
      return {
        node: place.node,
        x,
        y,
        text,
        colour: colours.value.ofLabel(label),
        joined: rank < (near?.length ?? readings.length),
      };
    });
});

const ruler = computed(() => {
  const length = tickStep(0, size.value.width / view.value.scale, 8);
  return { pixels: length * view.value.scale, text: distanceText(length, coordinates.geographic) };
});
</script>

<template>
  <div class="card map">
    <div ref="frame" class="frame">
      <svg v-if="size.width" class="plot" role="img" :aria-label="`Map around ${project.nameOf(node)}`">
        <path
          v-for="[colour, d] in dotPaths(visible)"
          :key="colour"
          class="dots"
          :d
          :stroke="colour"
          :stroke-width="dotSize"
        />
        <template v-for="{ node: other, x, y, joined } in marks" :key="other">
          <line v-if="joined" class="ray" :x1="view.x(0)" :y1="view.y(0)" :x2="x" :y2="y" />
        </template>
        <g
          v-for="mark in marks"
          :key="mark.node"
          class="reading"
          :transform="`translate(${mark.x} ${mark.y})`"
          @click="subject.turnTo(mark.node)"
        >
          <title>{{ project.nameOf(mark.node) }}</title>
          <circle r="7" :fill="mark.colour" />
          <text y="-13">{{ mark.text }}</text>
        </g>
        <g class="site" :transform="`translate(${view.x(0)} ${view.y(0)})`">
          <circle r="17" class="halo" />
          <circle r="8" />
        </g>
      </svg>
      <svg v-if="inset" class="inset" :width="INSET.width" :height="INSET.height" aria-hidden="true">
        <path
          v-for="[colour, d] in dotPaths(sites, inset, () => theme.neutral)"
          :key="colour"
          class="dots"
          :d
          :stroke="colour"
          stroke-width="1.5"
        />
        <rect
          :x="inset.x(view.box.west)"
          :y="inset.y(view.box.north)"
          :width="(view.box.east - view.box.west) * inset.scale"
          :height="(view.box.north - view.box.south) * inset.scale"
        />
      </svg>
    </div>
    <div class="row small key">
      <template v-if="size.width">
        <span class="ruler" :style="{ width: `${ruler.pixels}px` }" />{{ ruler.text }}</template
      >
      <span class="grow" />
      <span v-if="colours.estimated" class="muted">Ringed sites are answered; the others show estimates.</span>
      <template v-if="colours.range">
        <span class="muted range">{{ formatNumber(colours.range[0]) }}</span>
        <span class="ramp" :style="{ background: `linear-gradient(to right, ${theme.sequential})` }" />
        <span class="muted">{{ formatNumber(colours.range[1]) }}</span>
      </template>
    </div>
  </div>
</template>

<style scoped>
.map {
  display: flex;
  flex-direction: column;
  flex: 1;
  min-height: 260px;
  padding: 0;
  overflow: hidden;
}
.frame {
  position: relative;
  flex: 1;
}
.plot {
  position: absolute;
  width: 100%;
  height: 100%;
}
.dots {
  stroke-linecap: round;
  stroke-opacity: 0.62;
}
.ray {
  stroke: var(--muted);
  stroke-dasharray: 2 4;
}
.reading {
  cursor: pointer;
}
.reading circle {
  stroke: var(--text);
  stroke-width: 2;
}
.reading text {
  fill: var(--text);
  font-weight: 600;
  paint-order: stroke;
  stroke: var(--surface);
  stroke-linejoin: round;
  stroke-width: 5;
  text-anchor: middle;
}
.site {
  fill: var(--pick);
  stroke: var(--surface);
  stroke-width: 2.5;
}
.halo {
  fill-opacity: 0.22;
  stroke: var(--pick);
  stroke-width: 1;
}
.inset {
  position: absolute;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  pointer-events: none;
  top: 8px;
  right: 8px;
  box-sizing: content-box;
  opacity: 0.92;
}
.inset rect {
  fill: none;
  stroke: var(--pick);
  stroke-width: 1.5;
}
.key {
  gap: 6px;
  height: 28px;
  padding: 0 12px;
  border-top: 1px solid var(--line);
  white-space: nowrap;
}
.ruler {
  height: 5px;
  border: 1px solid var(--text);
  border-top: 0;
}
.range {
  margin-left: 10px;
}
.ramp {
  width: 64px;
  height: 6px;
  border-radius: 3px;
}
</style>
