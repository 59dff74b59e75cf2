<script setup lang="ts">
import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/vue';

const icons = { neutral: Info, info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };
const { tone = 'info' } = defineProps<{ tone?: keyof typeof icons; title?: string }>();
</script>

<template>
  <div class="callout" :class="`tone-${tone}`" :role="tone === 'error' ? 'alert' : undefined">
    <component :is="icons[tone]" :size="15" class="icon" />
    <div class="grow">
      <strong v-if="title" class="title">{{ title }}</strong>
      <slot />
      <div v-if="$slots.actions" class="row wrap actions"><slot name="actions" /></div>
    </div>
  </div>
</template>

<style scoped>
.callout {
  display: flex;
  gap: 8px;
  padding: 8px 10px;
  border-radius: 8px;
  background: var(--tone-soft);
  font-size: 12.5px;
  overflow-wrap: anywhere;
}
.icon {
  flex: none;
  margin-top: 2px;
  color: var(--tone);
}
.title {
  display: block;
}
.actions {
  margin-top: 6px;
}
</style>
