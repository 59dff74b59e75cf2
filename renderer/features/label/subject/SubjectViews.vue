<script setup lang="ts">
import { onUnmounted, useTemplateRef, watch, type Component } from 'vue';
import { WideView } from '../../../ui';
import DocumentView from './DocumentView.vue';
import SiteView from './SiteView.vue';
import { useSubjectStore, type ViewId } from './store';
import TiesView from './TiesView.vue';

const views: Record<ViewId, { title: string; component: Component }> = {
  document: { title: 'Document', component: DocumentView },
  site: { title: 'Site', component: SiteView },
  ties: { title: 'Ties', component: TiesView },
};

const subject = useSubjectStore();
const sheets = useTemplateRef('sheets');
const scroller = (): HTMLElement | null | undefined => sheets.value?.at(-1)?.parentElement;

function onOpen(id: ViewId, open: boolean): void {
  if (open) [subject.view, subject.graphInFront] = [id, false];
  else if (subject.view === id) subject.graphInFront = true;
}

/** The focus stays in the answer field while a long text is read. */
function turnPage(event: KeyboardEvent): void {
  const direction = { PageDown: 1, PageUp: -1 }[event.key];
  const page = scroller();
  if (!direction || !page) return;
  event.preventDefault();
  page.scrollBy({ top: 0.8 * direction * page.clientHeight });
}
addEventListener('keydown', turnPage);
onUnmounted(() => removeEventListener('keydown', turnPage));

watch(
  () => subject.node,
  () => scroller()?.scrollTo({ top: 0 }),
  { flush: 'post' },
);
</script>

<template>
  <WideView
    v-for="id in subject.offered"
    :key="id"
    :title="views[id].title"
    :open="subject.view === id && !subject.graphInFront"
    @update:open="onOpen(id, $event)"
  >
    <div ref="sheets" class="sheet">
      <component :is="views[id].component" v-if="subject.node !== undefined" :node="subject.node" />
    </div>
  </WideView>
</template>

<style scoped>
.sheet {
  display: flex;
  flex-direction: column;
  flex-grow: 1;
  gap: 14px;
}
</style>
