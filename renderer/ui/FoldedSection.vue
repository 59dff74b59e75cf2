<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';

defineProps<{
  title: string;
  /** What is set inside, in a few words, shown while the section is folded. */
  summary?: string;
  /** Inside another section: no padding or rule of its own. */
  nested?: boolean;
}>();
const open = defineModel<boolean>('open', { default: false });
</script>

<template>
  <section class="folded" :class="{ nested }">
    <button class="plain row toggle" type="button" :aria-expanded="open" @click="open = !open">
      <ChevronRight :size="14" class="chevron" />
      <span class="title">{{ title }}</span>
      <span v-if="!open" class="grow ellipsis muted small summary">{{ summary }}</span>
    </button>
    <div v-if="open" class="stack content"><slot /></div>
  </section>
</template>

<style scoped>
.folded:not(.nested) {
  border-bottom: 1px solid var(--line);
}
.toggle {
  gap: 4px;
  width: 100%;
  padding: 9px 16px 9px 12px;
  outline-offset: -2px;
}
.toggle:hover {
  background: var(--hover);
}
.title {
  flex: none;
  font-weight: 600;
}
.summary {
  padding-left: 8px;
  text-align: right;
}
.chevron {
  flex: none;
  color: var(--muted);
  transition: rotate 0.12s;
}
[aria-expanded='true'] .chevron {
  rotate: 90deg;
}
.content {
  padding: 2px 16px 14px;
}
.nested > .toggle {
  padding: 3px 0;
  border-radius: 4px;
}
.nested > .toggle .title {
  color: var(--muted);
  font-weight: 500;
}
.nested > .content {
  padding: 6px 0 0;
}
</style>
