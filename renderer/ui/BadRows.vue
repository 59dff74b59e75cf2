<script setup lang="ts">
import { NButton } from 'naive-ui';
import { reactive } from 'vue';

const { header, title = 'Rows that cannot be read' } = defineProps<{
  file: string;
  header: readonly string[];
  rows: readonly { line: number; cells: readonly string[]; fault: string }[];
  title?: string;
  disabled?: boolean;
}>();
const emit = defineEmits<{ correct: [rows: Record<number, string[]>] }>();

const MOST_CELLS = 40;
const edited = reactive(new Map<number, string[]>());

/** A row has a cell for each column, and its extra ones until the analyst empties them. */
function cellsOf(line: number, cells: readonly string[]): string[] {
  const length = Math.max(cells.length, header.length);
  return edited.get(line) ?? Array.from({ length }, (_, column) => cells[column] ?? '');
}

function edit(line: number, cells: readonly string[], column: number, event: Event): void {
  edited.set(line, cellsOf(line, cells).with(column, (event.target as HTMLInputElement).value));
}

function correct(): void {
  emit('correct', Object.fromEntries(Array.from(edited, ([line, cells]) => [line, [...cells]])));
  edited.clear();
}
</script>

<template>
  <form class="stack bad" :aria-label="`Bad rows of ${file}`" @submit.prevent="correct">
    <h4>{{ title }}</h4>
    <div v-for="{ line, cells, fault } in rows" :key="line">
      <p class="small fault">Line {{ line }}: {{ fault }}</p>
      <div class="row cells">
        <label v-for="(cell, column) in cellsOf(line, cells).slice(0, MOST_CELLS)" :key="column">
          <span class="muted small ellipsis">{{
            column < header.length ? header[column] || `Column ${column + 1}` : 'In no column'
          }}</span>
          <input class="control" :value="cell" :disabled @input="edit(line, cells, column, $event)" />
        </label>
      </div>
    </div>
    <div v-if="!disabled" class="row wrap">
      <NButton type="primary" size="small" attr-type="submit" :disabled="edited.size === 0"
        >Use the corrections</NButton
      >
      <slot />
      <span class="muted small">Your file is not changed.</span>
    </div>
  </form>
</template>

<style scoped>
.bad {
  padding: 10px 12px;
  border: 1px solid var(--warning);
  border-radius: var(--radius);
}
h4 {
  margin: 0;
  font-size: 12.5px;
}
.fault {
  overflow-wrap: anywhere;
}
.cells {
  padding: 2px;
  overflow-x: auto;
}
label {
  display: grid;
  flex: 0 1 160px;
  min-width: 70px;
  grid-template-columns: minmax(0, 1fr);
}
</style>
