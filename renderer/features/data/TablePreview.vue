<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import {
  columnTitle,
  edgeRoles,
  nodeTableKeys,
  nodeTableOptions,
  separatorTitles,
  type TableReading,
  type Understanding,
} from '../../../core/contract/data';
import { BadRows, NumberField, SelectField } from '../../ui';
import { encodings } from './encodings';
import { assignRole, roleChoices, roleOfColumn, type ColumnRole } from './roles';
import { useDataStore } from './store';

const props = defineProps<{
  table: TableReading;
  layout: Understanding['layout'];
  ofNodes?: boolean;
  disabled?: boolean;
}>();
const data = useDataStore();

const optionsOf = (titles: Iterable<[string, string]>): { value: string; label: string }[] =>
  Array.from(titles, ([value, label]) => ({ value, label }));

const separators = optionsOf(Object.entries(separatorTitles));
const sheets = computed(() => optionsOf((props.table.sheets ?? []).map((name) => [name, name])));
const knownEncodings = computed(() => {
  const { encoding = 'utf-8' } = props.table;
  return optionsOf(encodings.has(encoding) ? encodings : [...encodings, [encoding, encoding]]);
});
const decimalMarks = [
  { value: undefined, label: 'detected' },
  { value: 'point', label: 'Point (1.5)' },
  { value: 'comma', label: 'Comma (1,5)' },
];
const layouts = [
  { value: 'edges', label: 'One edge a row' },
  { value: 'matrix', label: 'Adjacency matrix' },
  { value: 'lists', label: 'Lists of neighbours' },
  { value: 'points', label: 'One node a row' },
];
const width = computed(() => Math.min(props.table.header.length, 40));
const skipping = computed(() => data.request.skipBadRows);
const roles = computed(() => roleChoices(props));
const hasRole = (column: number): boolean => !['attribute', 'unused'].includes(roleOfColumn(props, column));

/** Another sheet, separator or layout has other columns, so what was said of them no longer applies. */
function set(key: keyof typeof nodeTableKeys | 'layout', value: unknown): Promise<void> {
  const ofNodeColumns = nodeTableOptions.filter((option) => /Column|Corrections/.test(option));
  const ofColumns = props.ofNodes
    ? ofNodeColumns
    : [
        ...edgeRoles.map((role) => `${role}Column`),
        'unusedColumns',
        'neighbourColumns',
        ...(key === 'layout' ? [] : ['corrections']),
        ...(props.layout === 'points' ? ofNodeColumns : []),
      ];
  const cleared = key === 'decimal' || key === 'encoding' ? [] : ofColumns.map((option) => [option, undefined]);
  return data.change({
    ...Object.fromEntries(cleared),
    [props.ofNodes && key !== 'layout' ? nodeTableKeys[key] : key]: value,
  });
}

function correct(rows: Record<number, string[]>): Promise<void> {
  const key = props.ofNodes ? 'nodesCorrections' : 'corrections';
  return data.change({ [key]: { ...data.request[key], ...rows } });
}

function assign(column: number, role?: ColumnRole): Promise<void> {
  return data.change(assignRole(props, data.request, column, role!));
}
</script>

<template>
  <section class="card stack" :aria-label="ofNodes ? 'Node table' : 'Graph table'">
    <h3 class="row title">
      <span class="ellipsis">{{ table.file }}</span>
      <span class="muted small kind">{{
        ofNodes ? 'node table: the role of each column, and first rows' : 'the role of each column, and first rows'
      }}</span>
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
      <SelectField
        v-if="!ofNodes"
        label="Table layout"
        :options="layout ? layouts : [{ value: undefined, label: 'Choose…' }, ...layouts]"
        :model-value="layout"
        :disabled
        @update:model-value="set('layout', $event)"
      />
    </div>
    <BadRows
      v-if="table.bad?.length"
      :file="table.file"
      :header="table.header"
      :rows="table.bad"
      :title="skipping ? 'Rows that were skipped' : undefined"
      :disabled
      @correct="correct"
    >
      <NButton v-if="!skipping" size="small" @click="data.change({ skipBadRows: true })">Skip these rows</NButton>
    </BadRows>
    <div class="scroller" role="group" :aria-label="`First rows of ${table.file}`" tabindex="0">
      <table>
        <thead>
          <tr>
            <th class="line">Line</th>
            <th v-for="(_, column) in width" :key="column" :class="{ used: hasRole(column) }">
              <SelectField
                v-if="roles.length > 0"
                :label="columnTitle(table, column)"
                :options="roles"
                :model-value="roleOfColumn(props, column)"
                :disabled
                @update:model-value="assign(column, $event)"
              />
              <template v-else>{{ table.header[column] }}</template>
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
  grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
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
th:not(.line) {
  min-width: 116px;
  padding-block: 6px;
}
</style>
