<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, reactive } from 'vue';
import { columnTitle, type BadRow, type TableReading } from '../../../core/contract/data';
import { useDataStore } from './store';

const { table, ofNodes } = defineProps<{ table: TableReading; ofNodes?: boolean; disabled?: boolean }>();
const data = useDataStore();

const MOST_CELLS = 40;
const key = computed(() => (ofNodes ? 'nodesCorrections' : 'corrections'));
const edited = reactive(new Map<number, string[]>());

/** A row has a cell for each column, and its extra ones until the analyst empties them. */
function cellsOf({ line, cells }: BadRow): string[] {
  const length = Math.max(cells.length, table.header.length);
  return edited.get(line) ?? Array.from({ length }, (_, column) => cells[column] ?? '');
}

function edit(row: BadRow, column: number, event: Event): void {
  edited.set(row.line, cellsOf(row).with(column, (event.target as HTMLInputElement).value));
}

async function correct(): Promise<void> {
  const rows = Array.from(edited, ([line, cells]) => [line, [...cells]]);
  edited.clear();
  await data.change({ [key.value]: { ...data.request[key.value], ...Object.fromEntries(rows) } });
}
</script>

<template>
  <form class="stack bad" :aria-label="`Bad rows of ${table.file}`" @submit.prevent="correct">
    <h4>{{ data.request.skipBadRows ? 'Rows that were skipped' : 'Rows that cannot be read' }}</h4>
    <div v-for="row in table.bad" :key="row.line">
      <p class="small fault">Line {{ row.line }}: {{ row.fault }}</p>
      <div class="row cells">
        <label v-for="(cell, column) in cellsOf(row).slice(0, MOST_CELLS)" :key="column">
          <span class="muted small ellipsis">{{
            column < table.header.length ? columnTitle(table, column) : 'In no column'
          }}</span>
          <input class="control" :value="cell" :disabled @input="edit(row, column, $event)" />
        </label>
      </div>
    </div>
    <div v-if="!disabled" class="row wrap">
      <NButton type="primary" size="small" attr-type="submit" :disabled="edited.size === 0"
        >Use the corrections</NButton
      >
      <NButton v-if="!data.request.skipBadRows" size="small" @click="data.change({ skipBadRows: true })"
        >Skip these rows</NButton
      >
      <span class="muted small">Your file is not changed. The project keeps the corrections.</span>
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
  flex: 0 0 140px;
  grid-template-columns: minmax(0, 1fr);
}
</style>
