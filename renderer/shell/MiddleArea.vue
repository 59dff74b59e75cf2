<script setup lang="ts">
import { ChevronDown, LocateFixed, Palette, Waypoints } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, inject, shallowRef, useTemplateRef, watch } from 'vue';
import GraphCanvas from '../canvas/GraphCanvas.vue';
import { drawingOf } from '../../core/charts/graph/areas';
import { EmptyState, IconButton, PopupMenu } from '../ui';
import { fileNameFor } from '../ui/exporter';
import PictureMenu from '../ui/PictureMenu.vue';
import { pngFromSvg, svgBlob, type PictureFormat } from '../ui/pictures';
import { WIDE_VIEWS_ELEMENT, wideViewsKey } from '../ui/wide-views';
import { useColouring } from '../app/colouring';
import { exporter } from '../app/files';
import { useJob } from '../app/jobs';
import { loadLayout } from '../app/network';
import { useProject } from '../app/project';
import NodeTable from './table/NodeTable.vue';
import { useWorkbench } from '../app/workbench';

const project = useProject();
const workbench = useWorkbench();
const { entries, active } = inject(wideViewsKey)!;
const { colouring, items } = useColouring();
const canvas = useTemplateRef('canvas');
const layout = useJob();
const positions = shallowRef<Float32Array>();

const drawing = computed(() => project.network && positions.value && drawingOf(project.network, positions.value));
const scene = computed(() => {
  const { marks, highlight, newcomer } = workbench.view;
  return { colouring: colouring.value, marks, highlight, newcomer, selection: workbench.selection };
});
const tall = computed(() => entries.value.some(({ id, tall }) => tall && id === active.value));

async function draw(): Promise<void> {
  const key = project.networkKey;
  positions.value = undefined;
  if (!key) return layout.cancel();
  const made = await layout.run(loadLayout);
  if (key === project.networkKey) positions.value = made;
}
watch(() => project.networkKey, draw, { immediate: true });
watch(
  () => workbench.framed,
  (framed) => canvas.value?.frame(framed?.nodes),
);

/** A single node is shown with its neighbours. */
function frameSelection(): void {
  const { offsets, indices } = drawing.value!;
  const [node, another] = workbench.selection;
  canvas.value?.frame(
    another === undefined ? [node, ...indices.subarray(offsets[node], offsets[node + 1])] : workbench.selection,
  );
}

async function save(format: PictureFormat): Promise<void> {
  const svg = await canvas.value!.svg();
  const name = fileNameFor(`${project.document!.name} graph`, format);
  await exporter.saveFile(name, format === 'svg' ? svgBlob(svg) : await pngFromSvg(svg));
}
</script>

<template>
  <div class="middle">
    <div class="row toolbar">
      <div class="tabs" role="group" aria-label="Views">
        <button
          v-if="project.state || !entries.length"
          class="plain tab"
          type="button"
          :aria-pressed="!active"
          @click="active = undefined"
        >
          Graph
        </button>
        <button
          v-for="{ id, title } in entries"
          :key="id"
          class="plain tab"
          type="button"
          :aria-pressed="active === id"
          @click="active = id"
        >
          {{ title }}
        </button>
      </div>
      <template v-if="drawing && !active">
        <IconButton
          :icon="LocateFixed"
          label="Zoom to the selection"
          :disabled="!workbench.selection.length"
          @click="frameSelection"
        />
        <PopupMenu v-slot="trigger" :items>
          <button v-bind="trigger" class="plain row colour" type="button">
            <Palette :size="15" :stroke-width="1.75" />
            <span>Colour by</span>
            <span class="ellipsis chosen">{{ colouring?.title ?? 'nothing' }}</span>
            <ChevronDown :size="13" />
          </button>
        </PopupMenu>
        <PictureMenu title="Graph" @save="save" />
      </template>
    </div>
    <div class="stage">
      <GraphCanvas
        v-if="drawing"
        v-show="!active"
        ref="canvas"
        class="grow"
        :drawing
        :scene
        :name-of="project.nameOf"
        @select="workbench.select"
      />
      <template v-else-if="!active">
        <EmptyState v-if="!project.state" :icon="Waypoints" title="No network yet">It will be drawn here.</EmptyState>
        <EmptyState v-else-if="layout.running || positions" :icon="Waypoints" title="Drawing the graph…"
          >You can go on working meanwhile.</EmptyState
        >
        <EmptyState v-else :icon="Waypoints" title="The graph is not drawn">
          {{ layout.error ?? 'Drawing was cancelled.' }}
          <template #actions><NButton @click="draw">Draw it</NButton></template>
        </EmptyState>
      </template>
      <div :id="WIDE_VIEWS_ELEMENT" />
    </div>
    <NodeTable v-if="project.network" v-show="!tall" :network="project.network" />
  </div>
</template>

<style scoped>
.middle {
  display: flex;
  flex-direction: column;
}
.toolbar {
  flex: none;
  gap: 4px;
  height: 40px;
  padding: 0 10px 0 6px;
  border-bottom: 1px solid var(--line);
}
.tabs {
  display: flex;
  flex: 1;
  height: 100%;
}
.tab {
  position: relative;
  padding: 0 10px;
  color: var(--muted);
  font-weight: 500;
  white-space: nowrap;
  outline-offset: -5px;
}
.tab:hover,
.tab[aria-pressed='true'] {
  color: var(--text);
}
.tab[aria-pressed='true']:not(:only-child)::after {
  position: absolute;
  inset: auto 10px -1px;
  height: 2px;
  background: var(--accent);
  content: '';
}
.colour {
  gap: 5px;
  padding: 3px 6px;
  border-radius: var(--radius);
  color: var(--muted);
  font-size: 12.5px;
}
.colour:hover {
  background: var(--hover);
}
.chosen {
  max-width: 160px;
  color: var(--text);
  font-weight: 500;
}
.stage {
  position: relative;
  display: flex;
  flex: 1;
  min-height: 0;
  background: var(--canvas);
}
</style>
