<script setup lang="ts">
import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import type { TextContent } from 'pdfjs-dist/types/src/display/api';
import { onMounted, onUnmounted, ref, useTemplateRef, watch } from 'vue';

const props = defineProps<{ pdf: PDFDocumentProxy; number: number; shape: number }>();

const sheet = useTemplateRef('sheet');
const picture = useTemplateRef('picture');
const inView = ref(false);
const text = ref('');

// A plan of thousands of picks has a hundred pages, so only those in view hold a picture.
const observer = new IntersectionObserver((entries) => (inView.value = entries.at(-1)!.isIntersecting));
onMounted(() => observer.observe(sheet.value!));
onUnmounted(() => observer.disconnect());

/** Read by hand, since `getTextContent` iterates over the stream, which Safari cannot. */
async function textOf(page: PDFPageProxy): Promise<string> {
  const reader: ReadableStreamDefaultReader<TextContent> = page.streamTextContent().getReader();
  let words = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    for (const item of part.value.items) if ('str' in item) words += item.str + (item.hasEOL ? ' ' : '');
  }
  return words;
}

watch([() => props.pdf, inView], async ([pdf, wanted], _, onCleanup) => {
  let superseded = false;
  onCleanup(() => (superseded = true));
  if (!wanted) return picture.value?.replaceChildren();
  try {
    const page = await pdf.getPage(props.number);
    const pixels = sheet.value!.clientWidth * devicePixelRatio;
    const viewport = page.getViewport({ scale: pixels / page.getViewport({ scale: 1 }).width });
    const canvas = Object.assign(document.createElement('canvas'), { width: viewport.width, height: viewport.height });
    await page.render({ canvas, viewport }).promise;
    const words = await textOf(page);
    if (superseded) return;
    picture.value!.replaceChildren(canvas);
    text.value = words;
  } catch (error) {
    // Replacing a PDF breaks off all work on the old one.
    if (!superseded) throw error;
  }
});
</script>

<template>
  <article ref="sheet" class="sheet" :style="{ aspectRatio: shape }" :aria-label="`Page ${number}`">
    <div ref="picture" aria-hidden="true" />
    <p class="visually-hidden">{{ text }}</p>
  </article>
</template>

<style scoped>
.sheet {
  position: relative;
  width: min(100%, 794px);
  margin: 0 auto;
  overflow: hidden;
  /* Paper is white in either theme. */
  background: white;
  box-shadow:
    0 0 0 1px var(--line),
    0 2px 8px rgb(0 0 0 / 12%);
}
.sheet :deep(canvas) {
  display: block;
  width: 100%;
}
</style>
