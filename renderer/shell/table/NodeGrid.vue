<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { useWorkbench } from '../../app/workbench';
import type { Column } from './columns';
import type { Query } from './query';

const ROW = 26;
/** Browsers cannot scroll much further than this, so a longer table moves several rows for each row's height. */
const TALLEST = 6_000_000;

const { nodes, columns, height } = defineProps<{ nodes: Int32Array; columns: readonly Column[]; height: number }>();
const sort = defineModel<Query['sort']>('sort');

const workbench = useWorkbench();
const id = useId();
const scroller = useTemplateRef('scroller');
const scrollTop = ref(0);
/** The row that the keyboard is on. */
const cursor = ref(-1);

const fitting = computed(() => Math.max(1, Math.floor(height / ROW) - 1));
const lastFirst = computed(() => Math.max(0, nodes.length - fitting.value));
const rowTravel = computed(() => Math.min(ROW, TALLEST / lastFirst.value));
const first = computed(() => Math.min(lastFirst.value, Math.round(scrollTop.value / rowTravel.value)));
const rows = computed(() => [...nodes.subarray(first.value, first.value + fitting.value + 1)]);
const selected = computed(() => new Set(rows.value.filter((node) => workbench.selection.includes(node))));
const template = computed(() => `${columns.map(widthOf).join(' ')} minmax(0, 1fr)`);

function widthOf({ title, text }: Column): string {
  const sample = Array.from(nodes.subarray(0, 40), (node) => text(node).length);
  return `${Math.min(260, Math.max(84, 7 * Math.max(title.length + 2, ...sample) + 22))}px`;
}

function scrollTo(row: number): void {
  if (row >= first.value && row < first.value + fitting.value) return;
  const top = row < first.value ? row : row - fitting.value + 1;
  scrollTop.value = scroller.value!.scrollTop = top * rowTravel.value;
}

function choose(row: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
  const from = shiftKey && cursor.value >= 0 ? cursor.value : row;
  const range = [...nodes.subarray(Math.min(from, row), Math.max(from, row) + 1)];
  cursor.value = row;
  workbench.select(range, shiftKey || ctrlKey || metaKey);
  scrollTo(row);
}

function onKey(event: KeyboardEvent): void {
  const page = fitting.value;
  const moves: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: Infinity,
    Home: -Infinity,
  };
  if (event.key in moves && nodes.length > 0)
    choose(Math.max(0, Math.min(nodes.length - 1, cursor.value + moves[event.key])), event);
  else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) workbench.select(Array.from(nodes));
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Ascending, then descending, then the file's order. */
function cycleSort(column: string): void {
  if (sort.value?.column !== column) sort.value = { column, descending: false };
  else sort.value = sort.value.descending ? undefined : { column, descending: true };
}

watch([() => workbench.selection, () => nodes], ([selection], [before]) => {
  if (selection.length !== 1) return;
  cursor.value = nodes.indexOf(selection[0]);
  if (cursor.value >= 0 && selection !== before) scrollTo(cursor.value);
});

defineExpose({ toTop: () => scrollTo(0) });
</script>

<template>
  <div
    ref="scroller"
    class="scroller"
    role="grid"
    aria-label="Nodes"
    aria-multiselectable="true"
    :aria-rowcount="nodes.length + 1"
    :aria-activedescendant="cursor >= first && cursor < first + rows.length ? `${id}-${cursor}` : undefined"
    tabindex="0"
    :style="{ height: `${height}px` }"
    @scroll="scrollTop = scroller!.scrollTop"
    @keydown.self="onKey"
  >
    <div class="sheet" role="rowgroup" :style="{ '--template': template }">
      <div class="line head" role="row" aria-rowindex="1">
        <div
          v-for="{ key, title, numbers } in columns"
          :key
          role="columnheader"
          :aria-sort="sort?.column === key ? (sort.descending ? 'descending' : 'ascending') : undefined"
        >
          <button
            class="plain cell row"
            :class="{ numeric: numbers }"
            type="button"
            :title="`Sort by ${title}`"
            @click="cycleSort(key)"
          >
            <span class="ellipsis">{{ title }}</span>
            <component :is="sort.descending ? ArrowDown : ArrowUp" v-if="sort?.column === key" :size="12" />
          </button>
        </div>
      </div>
      <div
        v-for="(node, at) in rows"
        :id="`${id}-${first + at}`"
        :key="at"
        class="line"
        role="row"
        :aria-rowindex="first + at + 2"
        :aria-selected="selected.has(node)"
        @click="choose(first + at, $event)"
        @mousedown.shift.prevent
      >
        <div
          v-for="{ key, text, numbers } in columns"
          :key
          class="cell ellipsis"
          :class="{ numeric: numbers }"
          role="gridcell"
        >
          {{ text(node) }}
        </div>
      </div>
    </div>
    <div :style="{ height: `${lastFirst * rowTravel}px` }" />
  </div>
</template>

<style scoped>
.scroller {
  overflow: auto;
  outline-offset: -2px;
  overflow-anchor: none;
}
.sheet {
  position: sticky;
  top: 0;
  width: max-content;
  min-width: 100%;
  height: 100%;
  overflow: clip;
  font-size: 12.5px;
}
.line {
  display: grid;
  grid-template-columns: var(--template);
  height: 26px;
  padding-left: 6px;
  border-top: 1px solid color-mix(in srgb, var(--line) 55%, transparent);
  line-height: 25px;
  cursor: default;
}
.line:not(.head):hover {
  background: var(--hover);
}
.line.line[aria-selected='true'] {
  background: var(--accent-soft);
}
.head {
  border-top: 0;
  color: var(--muted);
  font-size: 11.5px;
  font-weight: 500;
}
.cell {
  padding: 0 10px;
}
.head .cell {
  gap: 3px;
  width: 100%;
  outline-offset: -2px;
}
.head .cell:hover,
[aria-sort] {
  color: var(--text);
}
.numeric {
  justify-content: end;
  text-align: right;
}
</style>
