<script setup lang="ts">
import { NModal } from 'naive-ui';

defineProps<{ title: string }>();
const emit = defineEmits<{ close: [] }>();
</script>

<template>
  <NModal show @update:show="emit('close')">
    <div class="card dialog stack" role="dialog" aria-modal="true" :aria-label="title">
      <h2>{{ title }}</h2>
      <slot />
    </div>
  </NModal>
</template>

<style scoped>
.dialog {
  width: 360px;
  padding: 18px;
  box-shadow: var(--shadow);
}
h2 {
  font-size: 15px;
}
</style>
