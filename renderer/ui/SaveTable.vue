<script setup lang="ts">
import { ChevronDown, Download } from '@lucide/vue';
import { NButton, NButtonGroup } from 'naive-ui';
import { computed } from 'vue';
import { useExporter } from './exporter';
import IconButton from './IconButton.vue';
import type { MenuItem } from './menu';
import PopupMenu from './PopupMenu.vue';

const { ofNodes = false, more = [] } = defineProps<{
  title: string;
  /** Each row is a node, so the table can be a map or a graph too. */
  ofNodes?: boolean;
  /** Follow the formats in the menu. */
  more?: readonly MenuItem[];
  size?: 'small';
  disabled?: boolean;
}>();
const emit = defineEmits<{ save: [extension: string] }>();

const exporter = useExporter();
const items = computed(() => [
  ...exporter
    .tableFormats(ofNodes)
    .map(({ title, extension }) => ({ label: `Save as ${title}`, run: () => emit('save', extension) })),
  ...more,
]);
</script>

<!-- A menu of formats: behind an icon or, given a caption, beside a button that saves CSV. -->
<template>
  <PopupMenu v-slot="trigger" :items>
    <NButtonGroup v-if="$slots.default" :size class="split">
      <NButton class="caption" :disabled @click="emit('save', 'csv')"><slot /></NButton>
      <NButton v-bind="trigger" class="arrow" :disabled :aria-label="`Other formats: ${title}`" title="Other formats">
        <ChevronDown :size="14" />
      </NButton>
    </NButtonGroup>
    <IconButton v-else v-bind="trigger" :icon="Download" :label="`Save table: ${title}`" :disabled />
  </PopupMenu>
</template>

<style scoped>
.split {
  flex: none;
}
.caption {
  flex: 1;
  padding-inline: 8px;
}
.arrow {
  padding-inline: 5px;
}
</style>
