<script setup lang="ts">
const { tone = 'neutral' } = defineProps<{ tone?: 'neutral' | 'info' | 'success' | 'warning' | 'error' }>();
</script>

<template>
  <span class="tag" :class="`tone-${tone}`"><slot /></span>
</template>

<style scoped>
.tag {
  flex: none;
  padding: 1px 7px;
  border-radius: 9px;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: 11px;
  font-weight: 600;
  white-space: nowrap;
}
</style>
