<script setup lang="ts">
import { Minus, Plus, Scan, SquareDashedMousePointer } from '@lucide/vue';
import { computed, onMounted, onUnmounted, ref, shallowRef, useTemplateRef, watch } from 'vue';
import IconButton from '../ui/IconButton.vue';
import { theme } from '../ui/theme';
import {
  boxAround,
  cameraOn,
  meanSpacing,
  nodeNear,
  nodeRadius,
  nodesWithin,
  panned,
  pointOf,
  zoomed,
  type Camera,
} from '../../core/charts/graph/camera';
import { areaAt, extentOf } from '../../core/charts/graph/areas';
import { useGestures } from './gestures';
import GraphLegend from './GraphLegend.vue';
import { useLayers } from './layers';
import { printBitmap } from './overview';
import { graphSvg } from '../../core/charts/graph/picture';
import { colourText, highlighted, paintDrawing } from '../../core/charts/graph/paint';
import type { Drawing, Scene } from '../../core/charts/graph/scene';

/** Zooming to some nodes stops when neighbours are about this many pixels apart. */
const CLOSEST_SPACING = 160;

const { drawing, scene, nameOf } = defineProps<{ drawing: Drawing; scene: Scene; nameOf: (node: number) => string }>();
const emit = defineEmits<{ select: [nodes: number[], adding: boolean] }>();

const surface = useTemplateRef('surface');
const camera = shallowRef<Camera>({ scale: 1, x: 0, y: 0, width: 0, height: 0 });
const boxing = ref(false);
const hovered = ref<number>();
/** Until the analyst moves the camera, it keeps the whole graph in view. */
let fitted = true;

const spacing = computed(() => meanSpacing(drawing.positions));
const stage = computed(() => ({
  drawing,
  camera: camera.value,
  radius: nodeRadius(spacing.value, camera.value),
  theme: theme.value,
}));
const colouring = computed(() => scene.colouring);
const highlight = computed(() => scene.highlight);
const colours = computed(() => paintDrawing(drawing, theme.value, colouring.value));
const paint = computed(() => highlighted(colours.value, theme.value, highlight.value));
const tip = computed(() =>
  hovered.value === undefined ? undefined : pointOf(drawing.positions, camera.value, hovered.value),
);

function move(next: Camera): void {
  [camera.value, hovered.value, fitted] = [next, undefined, false];
}

/** Zooms to these nodes, or to all. */
function frame(nodes?: ArrayLike<number>): void {
  const { width, height } = camera.value;
  const closest = nodes ? Math.max(CLOSEST_SPACING / spacing.value, width / 2) : width;
  move(cameraOn(nodes ? boxAround(drawing.positions, nodes) : extentOf(drawing), width, height, closest));
  fitted = !nodes;
}

/** A badge is larger than its node, so it is hit first. */
function nodeAt(x: number, y: number): number | undefined {
  const badges = scene.marks?.find(({ numbered }) => numbered)?.nodes ?? [];
  const near = (reach: number, nodes?: ArrayLike<number>): number | undefined =>
    nodeNear(drawing.positions, camera.value, { x, y, reach }, nodes);
  return (
    near(9, badges) ??
    (drawing.outlines && areaAt(drawing.outlines, camera.value, { x, y })) ??
    near(stage.value.radius + 5)
  );
}

const { box, listeners } = useGestures(camera, {
  move,
  fit: () => frame(),
  boxing: () => boxing.value,
  click: (x, y, adding) => emit('select', [nodeAt(x, y) ?? []].flat(), adding),
  box: (drawn, adding) => emit('select', nodesWithin(drawing.positions, camera.value, drawn)!, adding),
  hover: (point) => (hovered.value = point && nodeAt(point.x, point.y)),
});

useLayers(
  { overview: useTemplateRef('overview'), focus: useTemplateRef('focus'), marks: useTemplateRef('marks') },
  { stage, paint, scene: () => scene, nameOf: (node) => nameOf(node) },
);

const resizing = new ResizeObserver(([{ contentRect }]) => {
  const [width, height] = [Math.round(contentRect.width), Math.round(contentRect.height)];
  if (width === 0 || height === 0) return;
  const before = camera.value;
  camera.value = { ...panned(before, (width - before.width) / 2, (height - before.height) / 2), width, height };
  if (fitted) frame();
});
onMounted(() => resizing.observe(surface.value!));
onUnmounted(() => resizing.disconnect());
watch(
  () => drawing,
  () => frame(),
);

// A node chosen elsewhere is brought into view.
watch(
  () => scene.selection,
  ([node, another]) => {
    if (node === undefined || another !== undefined) return;
    const { x, y } = pointOf(drawing.positions, camera.value, node);
    const { width, height } = camera.value;
    if (x < 0 || y < 0 || x > width || y > height) move(panned(camera.value, width / 2 - x, height / 2 - y));
  },
);

defineExpose({ frame, svg: () => graphSvg(scene, stage.value, nameOf, printBitmap) });
</script>

<template>
  <div class="canvas">
    <canvas ref="overview" class="overview" hidden data-layer="overview" />
    <div class="layer"><div ref="focus" class="focus" /></div>
    <canvas ref="marks" class="layer" />
    <div
      ref="surface"
      class="layer surface"
      :class="{ boxing, pointing: tip }"
      role="application"
      aria-label="Graph. Arrow keys pan, plus and minus zoom, Home shows all. The node table selects nodes."
      tabindex="0"
      v-on="listeners"
    />
    <div
      v-if="box"
      class="box"
      :style="{
        left: `${box.left}px`,
        top: `${box.top}px`,
        width: `${box.right - box.left}px`,
        height: `${box.bottom - box.top}px`,
      }"
    />
    <div
      v-if="tip && hovered !== undefined"
      class="tip"
      :class="{ below: tip.y < 60 }"
      :style="{ left: `${tip.x}px`, top: `${tip.y}px` }"
    >
      <strong class="ellipsis">{{ nameOf(hovered) }}</strong>
      <span v-if="colouring" class="ellipsis muted">{{ colourText(colouring, hovered) }}</span>
    </div>
    <GraphLegend class="legend" :legend="paint.legend" :marks="scene.marks" />
    <div class="tools">
      <IconButton
        :icon="SquareDashedMousePointer"
        label="Select an area"
        shortcut="Shift + drag"
        :aria-pressed="boxing"
        @click="boxing = !boxing"
      />
      <IconButton :icon="Plus" label="Zoom in" @click="move(zoomed(camera, 1.8))" />
      <IconButton :icon="Minus" label="Zoom out" @click="move(zoomed(camera, 1 / 1.8))" />
      <IconButton :icon="Scan" label="Show the whole graph" @click="frame()" />
    </div>
  </div>
</template>

<style scoped>
.canvas {
  position: relative;
  overflow: hidden;
  background: var(--canvas);
  isolation: isolate;
}
.canvas > * {
  position: absolute;
}
.overview {
  transform-origin: 0 0;
}
.layer,
.focus {
  width: 100%;
  height: 100%;
}
.surface {
  outline-offset: -2px;
  cursor: grab;
  touch-action: none;
}
.pointing {
  cursor: pointer;
}
.boxing {
  cursor: crosshair;
}
.box {
  border: 1px solid var(--accent);
  background: color-mix(in srgb, var(--accent) 10%, transparent);
  pointer-events: none;
}
.tip {
  display: grid;
  max-width: 260px;
  padding: 3px 8px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
  font-size: 12px;
  pointer-events: none;
  translate: -50% calc(-100% - 13px);
}
.tip.below {
  translate: -50% 13px;
}
.legend {
  bottom: 8px;
  left: 10px;
  max-width: calc(100% - 140px);
}
.tools {
  right: 10px;
  bottom: 8px;
  display: flex;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
}
</style>
