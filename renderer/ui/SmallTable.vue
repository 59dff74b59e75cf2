<script setup lang="ts" generic="Row">
import { computed, ref } from 'vue';
import { formatNumber } from '../../core/numbers';
import { fileNameFor, useExporter, type Cell } from './exporter';
import SaveTable from './SaveTable.vue';

export interface TableColumn<Row> {
  title: string;
  /** Exported as it is. Numbers are set to the right. */
  value(row: Row): Cell | undefined;
  /** What is shown, where that is not the value. The slot named after the column's title can draw it instead. */
  text?(row: Row): string;
}

const PAGE = 100;

const { title, columns, rows, onSelect } = defineProps<{
  title: string;
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  /** Stands out, as Sonde's own result or the selected row does. */
  marked?: (row: Row) => boolean;
  maxHeight?: number;
  onSelect?: (row: Row) => void;
}>();

const exporter = useExporter();
const shown = ref(PAGE);
const numeric = computed(() =>
  columns.map((column) => rows.slice(0, PAGE).some((row) => typeof column.value(row) === 'number')),
);

function textOf(column: TableColumn<Row>, row: Row): string {
  const value = column.value(row);
  return column.text?.(row) ?? (typeof value === 'number' ? formatNumber(value) : String(value ?? '–'));
}

function save(extension: string): Promise<void> {
  const header = columns.map((column) => column.title);
  const cells = rows.map((row) => columns.map((column) => column.value(row) ?? null));
  return exporter.saveTable(fileNameFor(title, extension), header, cells);
}
</script>

<template>
  <div class="small-table">
    <div class="row">
      <strong class="grow ellipsis">{{ title }}</strong>
      <slot name="actions" />
      <SaveTable :title @save="save" />
    </div>
    <div class="scroller" role="group" :aria-label="title" tabindex="0" :style="{ maxHeight: `${maxHeight ?? 320}px` }">
      <table :aria-label="title">
        <thead>
          <tr>
            <th v-for="(column, at) in columns" :key="at" :class="{ numeric: numeric[at] }">{{ column.title }}</th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="(row, index) in rows.slice(0, shown)"
            :key="index"
            :class="{ marked: marked?.(row), selectable: onSelect }"
            :tabindex="onSelect ? 0 : undefined"
            @click="onSelect?.(row)"
            @keydown.enter.self="onSelect?.(row)"
          >
            <td v-for="(column, at) in columns" :key="at" :class="{ numeric: numeric[at] }">
              <slot :name="column.title" :row>{{ textOf(column, row) }}</slot>
            </td>
          </tr>
        </tbody>
      </table>
      <button v-if="rows.length > shown" class="link small more" type="button" @click="shown += PAGE">
        Show more of {{ formatNumber(rows.length) }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.small-table {
  min-width: 0;
}
.scroller {
  overflow: auto;
}
table {
  width: 100%;
  border-spacing: 0;
  font-size: 12.5px;
}
th,
td {
  padding: 4px 6px;
  border-bottom: 1px solid var(--line);
  text-align: left;
  overflow-wrap: break-word;
}
th {
  position: sticky;
  top: 0;
  background: var(--surface);
  color: var(--muted);
  font-size: 11.5px;
  font-weight: 500;
}
.numeric {
  text-align: right;
}
.numeric + :not(.numeric) {
  padding-left: 14px;
}
td.numeric {
  white-space: nowrap;
}
.selectable {
  cursor: pointer;
  outline-offset: -2px;
}
.selectable:hover {
  background: var(--hover);
}
tr.marked {
  background: var(--accent-soft);
}
.more {
  padding: 6px;
}
</style>
