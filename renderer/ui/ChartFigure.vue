<script setup lang="ts">
import type { ECElementEvent, ECharts } from 'echarts/core';
import { onMounted, onUnmounted, shallowRef, useTemplateRef, watchEffect } from 'vue';
import type { ChartDefinition } from '../../core/charts/theme';
import { fileNameFor, useExporter } from './exporter';
import PictureMenu from './PictureMenu.vue';
import { pngFromSvg, svgBlob, type PictureFormat } from './pictures';
import { theme } from './theme';

const EXPORT_SIZE = [720, 420] as const;

const {
  title,
  chart,
  height = 180,
} = defineProps<{
  title: string;
  chart: ChartDefinition;
  height?: number;
  /** One sentence under the chart on how to read it. */
  caption?: string;
}>();
const emit = defineEmits<{ select: [point: ECElementEvent] }>();

const exporter = useExporter();
const plot = useTemplateRef('plot');
const instance = shallowRef<ECharts>();
const resizing = new ResizeObserver(() => instance.value?.resize());

onMounted(async () => {
  const { init } = await import('../../core/charts/svg');
  if (!plot.value) return;
  instance.value = init(plot.value, null, { renderer: 'svg' });
  instance.value.on('click', (point) => emit('select', point));
  resizing.observe(plot.value);
});

watchEffect(() => instance.value?.setOption(chart(theme.value), { notMerge: true, lazyUpdate: true }));

onUnmounted(() => {
  resizing.disconnect();
  instance.value?.dispose();
});

async function save(format: PictureFormat): Promise<void> {
  const svg = (await import('../../core/charts/svg')).chartSvg(chart, ...EXPORT_SIZE);
  await exporter.saveFile(fileNameFor(title, format), format === 'svg' ? svgBlob(svg) : await pngFromSvg(svg));
}
</script>

<template>
  <figure class="figure">
    <div class="row">
      <strong class="grow ellipsis">{{ title }}</strong>
      <slot name="actions" />
      <PictureMenu :title @save="save" />
    </div>
    <div ref="plot" class="plot" role="img" :aria-label="title" :style="{ height: `${height}px` }" />
    <figcaption v-if="caption" class="muted small">{{ caption }}</figcaption>
  </figure>
</template>

<style scoped>
.figure {
  min-width: 0;
}
.plot {
  overflow: hidden;
}
</style>
