<script setup lang="ts">
import { ChevronDown, ChevronUp, ListChecks, Search, X } from '@lucide/vue';
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type { Network } from '../../../core/contract';
import { formatNumber, IconButton, PopupMenu, SaveTable, type MenuItem } from '../../ui';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { useRemembered } from '../../app/remembered';
import { inSlices } from '../../app/slices';
import { useWorkbench } from '../../app/workbench';
import { degreeColumn, tableColumns } from './columns';
import FilterEditor from './FilterEditor.vue';
import NodeGrid from './NodeGrid.vue';
import { runQuery, tests, type Filter, type Query } from './query';
import ResizeHandle from './ResizeHandle.vue';

const { network } = defineProps<{ network: Network }>();

const workbench = useWorkbench();
const grid = useTemplateRef('grid');
const open = ref(true);
const height = ref(innerHeight < 800 ? 130 : 208);
const search = ref('');
const filters = useRemembered<Filter[]>('filters', []);
const sort = useRemembered<Query['sort']>('sort', undefined);
const among = shallowRef<readonly number[]>();
const nodes = shallowRef<Int32Array>(new Int32Array(0));
const working = ref(false);

const added = computed(() => workbench.view.columns ?? []);
const degrees = computed(() => degreeColumn(network));
const columns = computed(() => tableColumns(network, added.value, degrees.value));
const query = computed((): Query => ({
  search: search.value,
  filters: filters.value,
  sort: sort.value,
  among: among.value,
}));
const chips = computed(() =>
  filters.value.flatMap((filter) => {
    const title = columns.value.find(({ key }) => key === filter.column)?.title;
    return title ? [{ filter, text: `${title} ${tests[filter.test]} ${filter.value ?? ''}`.trim() }] : [];
  }),
);

/** The data that the query reads, so that a change to another column does not run it again. */
const read = computed((before?: object[]) => {
  const keys = [sort.value?.column, ...filters.value.map(({ column }) => column)];
  const now = columns.value
    .filter(({ key, numbers }) => keys.includes(key) || (search.value && !numbers))
    .map(({ source }) => source);
  return before?.length === now.length && now.every((source, at) => source === before[at]) ? before : now;
});

let runs = 0;
watch(
  [query, read, () => network],
  async ([now], [before]) => {
    const run = ++runs;
    working.value = true;
    const result = await inSlices(runQuery(network.ids.length, columns.value, now), () => run === runs);
    if (!result || run !== runs) return;
    [nodes.value, working.value] = [result, false];
    if (now !== before) grid.value?.toTop();
  },
  { immediate: true },
);

/** On a large graph Enter comes before the search has ended. */
async function selectFirst(): Promise<void> {
  await nextTick();
  const select = (): void => workbench.select([...nodes.value.subarray(0, 1)]);
  if (working.value) watch(working, select, { once: true });
  else select();
}

const items = computed((): MenuItem[] => [
  { label: 'Select all listed nodes', run: () => workbench.select(Array.from(nodes.value)) },
  {
    label: 'List only the selected',
    disabled: !workbench.selection.length,
    run: () => (among.value = workbench.selection),
  },
  { label: 'Clear the selection', disabled: !workbench.selection.length, run: () => workbench.select([]) },
]);

function save(extension: string): Promise<void> {
  const columns = [...added.value, degrees.value].map(({ title, values, names }) => ({
    title,
    values: new Float64Array(values),
    names: names && [...names],
  }));
  return saveAs(`nodes.${extension}`, (path) =>
    service.view.exportNodes({ path, nodes: nodes.value.slice(), columns }),
  );
}
</script>

<template>
  <section class="table" aria-label="Node table" :aria-busy="working">
    <ResizeHandle v-if="open" v-model="height" />
    <div class="row toolbar">
      <strong>Nodes</strong>
      <span class="muted small count" role="status">
        <template v-if="working">working…</template>
        <template v-else-if="nodes.length < network.ids.length"
          >{{ formatNumber(nodes.length) }} of {{ formatNumber(network.ids.length) }}</template
        >
      </span>
      <div class="row grow chips">
        <button v-if="among" class="plain row chip" type="button" title="Remove this filter" @click="among = undefined">
          <span class="ellipsis">Chosen nodes</span><X :size="11" />
        </button>
        <button
          v-for="({ filter, text }, at) in chips"
          :key="at"
          class="plain row chip"
          type="button"
          title="Remove this filter"
          @click="filters = filters.filter((other) => other !== filter)"
        >
          <span class="ellipsis">{{ text }}</span><X :size="11" />
        </button>
      </div>
      <label class="search">
        <Search :size="13" />
        <input
          v-model="search"
          class="control"
          type="search"
          placeholder="Search"
          aria-label="Search the nodes"
          @input="open = true"
          @keydown.enter="selectFirst"
        />
      </label>
      <FilterEditor :columns @add="filters = [...filters, $event]" />
      <PopupMenu v-slot="trigger" :items
        ><IconButton v-bind="trigger" :icon="ListChecks" label="Selection"
      /></PopupMenu>
      <SaveTable title="Nodes" of-nodes @save="save" />
      <IconButton
        :icon="open ? ChevronDown : ChevronUp"
        :label="open ? 'Hide the table' : 'Show the table'"
        @click="open = !open"
      />
    </div>
    <NodeGrid v-if="open" ref="grid" v-model:sort="sort" :nodes :columns :height />
    <p v-if="open && !working && !nodes.length" class="muted none">No node matches.</p>
  </section>
</template>

<style scoped>
.table {
  position: relative;
  flex: none;
  border-top: 1px solid var(--line);
}
.toolbar {
  gap: 4px;
  height: 36px;
  padding: 0 10px 0 16px;
}
.count {
  flex: none;
  padding: 0 4px;
}
.chips {
  gap: 4px;
}
.chip {
  gap: 4px;
  min-width: 0;
  padding: 1px 7px;
  border-radius: 10px;
  background: var(--accent-soft);
  font-size: 11.5px;
}
.search {
  position: relative;
  width: 170px;
  margin-right: 4px;
}
.search svg {
  position: absolute;
  top: 7px;
  left: 8px;
  color: var(--muted);
}
.search input {
  min-height: 26px;
  padding: 2px 6px 2px 26px;
  border-color: transparent;
  background: var(--sunken);
}
.none {
  position: absolute;
  inset: 76px 0 auto;
  text-align: center;
}
</style>
