<script setup lang="ts">
import { computed } from 'vue';
import { nodeTableKeys, separatorTitles, type TableOptions, type TableReading } from '../../../core/contract/data';
import { NumberField, SelectField } from '../../ui';
import { encodings } from './encodings';
import { useDataStore } from './store';

const { table, ofNodes } = defineProps<{
  table: TableReading;
  /** The role of each column that has one. */
  marks: ReadonlyMap<number | undefined, string>;
  ofNodes?: boolean;
  disabled?: boolean;
}>();
const data = useDataStore();

const optionsOf = (titles: Iterable<[string, string]>): { value: string; label: string }[] =>
  Array.from(titles, ([value, label]) => ({ value, label }));

const separators = optionsOf(Object.entries(separatorTitles));
const sheets = computed(() => optionsOf((table.sheets ?? []).map((name) => [name, name])));
const knownEncodings = computed(() => {
  const { encoding = 'utf-8' } = table;
  return optionsOf(encodings.has(encoding) ? encodings : [...encodings, [encoding, encoding]]);
});
const decimalMarks = [
  { value: undefined, label: 'detected' },
  { value: 'point', label: 'Point (1.5)' },
  { value: 'comma', label: 'Comma (1,5)' },
];
const width = computed(() => Math.min(table.header.length, 40));

/** Another sheet or separator has other columns, so those chosen so far no longer apply. */
function set(key: keyof TableOptions, value: unknown): Promise<void> {
  const columns = ofNodes ? ['idColumn'] : ['sourceColumn', 'targetColumn', 'weightColumn', 'neighbourColumns'];
  const cleared = key === 'decimal' || key === 'encoding' ? [] : columns.map((column) => [column, undefined]);
  return data.change({ ...Object.fromEntries(cleared), [ofNodes ? nodeTableKeys[key] : key]: value });
}
</script>

<template>
  <section class="card stack" :aria-label="ofNodes ? 'Node table' : 'Graph table'">
    <h3 class="row title">
      <span class="ellipsis">{{ table.file }}</span>
      <span class="muted small kind">{{ ofNodes ? 'node table, first rows' : 'first rows' }}</span>
    </h3>
    <div class="fields">
      <SelectField
        v-if="table.sheets"
        label="Sheet"
        :options="sheets"
        :model-value="table.sheet"
        :disabled
        @update:model-value="set('sheet', $event)"
      />
      <template v-else>
        <SelectField
          label="Separator"
          :options="separators"
          :model-value="table.separator"
          :disabled
          @update:model-value="set('separator', $event)"
        />
        <SelectField
          label="Encoding"
          :options="knownEncodings"
          :model-value="table.encoding"
          :disabled
          @update:model-value="set('encoding', $event)"
        />
      </template>
      <NumberField
        label="Header row (0 for none)"
        integer
        optional
        :min="0"
        :max="200"
        :model-value="table.headerRow"
        :disabled
        @update:model-value="set('headerRow', $event)"
      />
      <SelectField
        label="Decimal mark"
        :options="decimalMarks"
        :model-value="ofNodes ? data.request.nodesDecimal : data.request.decimal"
        :disabled
        @update:model-value="set('decimal', $event)"
      />
    </div>
    <div class="fields"><slot /></div>
    <div class="scroller" role="group" :aria-label="`First rows of ${table.file}`" tabindex="0">
      <table>
        <thead>
          <tr>
            <th class="line">Line</th>
            <th
              v-for="(name, column) in table.header.slice(0, width)"
              :key="column"
              :class="{ used: marks.has(column) }"
            >
              <span :class="{ muted: !name }">{{ name || `Column ${column + 1}` }}</span>
              <span v-if="marks.has(column)" class="role">{{ marks.get(column) }}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ line, cells } in table.sample" :key="line">
            <td class="line">{{ line }}</td>
            <td v-for="column in width" :key="column" class="ellipsis" :title="cells[column - 1]">
              {{ cells[column - 1] }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
.title {
  font-size: 13px;
}
.kind {
  flex: none;
  font-weight: 400;
}
.fields {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 10px;
}
.scroller {
  margin-top: 4px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
table {
  width: 100%;
  border-spacing: 0;
  font-size: 12.5px;
}
th,
td {
  max-width: 220px;
  padding: 4px 10px;
  text-align: left;
  white-space: nowrap;
}
td {
  border-top: 1px solid var(--line);
}
th {
  background: var(--sunken);
  font-weight: 600;
}
th.used {
  background: var(--accent-soft);
}
.line {
  width: 1%;
  color: var(--muted);
  font-weight: 400;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
.role {
  margin-left: 8px;
  color: var(--accent);
  font-size: 11px;
  font-weight: 500;
}
</style>
