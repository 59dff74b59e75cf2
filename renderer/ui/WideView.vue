<script setup lang="ts">
import { computed, inject, onUnmounted, reactive, toRef, useId, watch } from 'vue';
import { WIDE_VIEWS_ELEMENT, wideViewsKey } from './wide-views';

const props = defineProps<{
  title: string;
  /** Leaves the node table in place under the view. */
  withTable?: boolean;
}>();
/** Whether the view is in front. The analyst's choice of tab changes it too. */
const open = defineModel<boolean>('open', { default: true });

const id = useId();
const { entries, active } = inject(wideViewsKey)!;
const inFront = computed(() => active.value === id);
entries.value.push(reactive({ id, title: toRef(() => props.title), tall: toRef(() => !props.withTable) }));

watch(
  open,
  (wanted) => {
    if (wanted) active.value = id;
    else if (inFront.value) active.value = undefined;
  },
  { immediate: true },
);
watch(active, () => (open.value = inFront.value));

onUnmounted(() => {
  entries.value = entries.value.filter((entry) => entry.id !== id);
  if (inFront.value) active.value = undefined;
});
</script>

<template>
  <Teleport :to="`#${WIDE_VIEWS_ELEMENT}`" defer>
    <section v-if="inFront" class="wide stack" :aria-label="title" tabindex="0"><slot /></section>
  </Teleport>
</template>

<style scoped>
.wide {
  position: absolute;
  inset: 0;
  gap: 14px;
  padding: 16px;
  overflow: auto;
  background: var(--canvas);
  outline-offset: -2px;
}
.wide > :deep(*) {
  flex-shrink: 0;
}
</style>
