<script setup lang="ts">
import { Download } from '@lucide/vue';
import IconButton from './IconButton.vue';
import PopupMenu from './PopupMenu.vue';
import type { PictureFormat } from './pictures';

defineProps<{ title: string }>();
const emit = defineEmits<{ save: [format: PictureFormat] }>();

const items = [
  { label: 'Save as SVG', run: () => emit('save', 'svg') },
  { label: 'Save as PNG', run: () => emit('save', 'png') },
];
</script>

<template>
  <PopupMenu v-slot="trigger" :items>
    <IconButton v-bind="trigger" :icon="Download" :label="`Save picture: ${title}`" />
  </PopupMenu>
</template>
