<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import { reasonFor, shareRemoved, type PlannedPick } from '../../../core/contract/plan';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { formatCount, formatNumber, formatPercent, TextField } from '../../ui';
import { usePlanStore } from './store';

const PAGE = 50;
/** More than this many selected nodes were selected for something else. */
const MOST_ADDED = 50;

const project = useProject();
const workbench = useWorkbench();
const store = usePlanStore();
const list = useTemplateRef('list');
const from = ref(0);

const picks = computed(() => store.progress?.picks ?? []);
const ids = computed(() => picks.value.map(({ id }) => id));
const weights = computed(() => picks.value.map((pick) => shareRemoved(store.progress!, pick) ?? pick.gain));
const heaviest = computed(() => weights.value.reduce<number>((most, weight) => Math.max(most, weight ?? 0), 0));
const page = computed(() =>
  picks.value.slice(from.value, from.value + PAGE).map((pick, at) => ({ pick, at: from.value + at })),
);

const addable = computed(() => {
  if (store.measured || !store.editable || workbench.selection.length > MOST_ADDED) return [];
  return workbench.selection.map((node) => project.network!.ids[node]).filter((id) => !ids.value.includes(id));
});

function nameOf(id: string): string {
  const node = store.measured ? undefined : project.nodeOf(id);
  return node === undefined ? id : project.captionOf(node);
}

function weightText(pick: PlannedPick): string {
  if (!store.progress!.scoredByError) return pick.gain === undefined ? '' : formatNumber(pick.gain);
  const share = shareRemoved(store.progress!, pick);
  return share === undefined ? '' : formatPercent(share);
}

function litText(at: number): string {
  const [lit, informed] = [store.nodes?.informed[at]?.length ?? 0, picks.value[at].informs ?? 0];
  if (lit === 0) return '';
  return lit < informed ? `The ${lit} most affected are lit.` : `${lit === 1 ? 'It is' : 'They are'} lit on the graph.`;
}

function coveredBy(at: number): number[] {
  return project.nodesOf(store.nodes?.members?.[at] ?? [ids.value[at]]);
}

function toggle(at: number): void {
  const closing = store.opened === at;
  store.opened = closing ? undefined : at;
  workbench.select(closing ? [] : coveredBy(at));
}

function zoom(at: number): void {
  const nodes = [...coveredBy(at), ...project.nodesOf(store.nodes?.informed[at] ?? [])];
  if (nodes.length > 0) workbench.frame(nodes);
}

watch([() => store.plan?.id, () => Boolean(store.live)], () => (from.value = 0));
watch(
  () => store.opened,
  async (at) => {
    if (at === undefined) return;
    from.value = at - (at % PAGE);
    await nextTick();
    list.value?.querySelector('.opened')?.scrollIntoView({ block: 'nearest' });
  },
);
</script>

<template>
  <div v-if="picks.length">
    <div class="row muted head">
      <span class="grow">Check these, in order</span>
      <span v-if="heaviest > 0">{{ store.progress?.scoredByError ? 'Error removed' : 'Score' }}</span>
    </div>
    <ol ref="list" aria-label="Picks">
      <li v-for="{ pick, at } in page" :key="at" :class="{ opened: store.opened === at }">
        <button class="plain row pick" type="button" :aria-expanded="store.opened === at" @click="toggle(at)">
          <span class="rank">{{ at + 1 }}</span>
          <span class="grow ellipsis">{{ nameOf(pick.id) }}</span>
          <template v-if="heaviest > 0">
            <span class="track"
              ><span :style="{ width: `${(100 * Math.max(0, weights[at] ?? heaviest)) / heaviest}%` }"
            /></span>
            <span class="muted weight">{{ weightText(pick) }}</span>
          </template>
        </button>
        <div v-if="store.opened === at" class="reason small">
          <p>{{ reasonFor(store.progress!, pick) }} {{ litText(at) }}</p>
          <div class="row actions">
            <button class="link" type="button" @click="zoom(at)">Zoom in</button>
            <template v-if="store.editable && !pick.required">
              <button v-if="picks.length > 1" class="link" type="button" @click="store.edit(ids.toSpliced(at, 1))">
                Remove
              </button>
              <button v-if="!store.measured" class="link" type="button" @click="store.forbid(pick.id)">
                Forbid and plan again
              </button>
            </template>
          </div>
        </div>
      </li>
    </ol>
    <div v-if="picks.length > PAGE" class="row small pages">
      <NButton size="small" :disabled="from === 0" @click="from -= PAGE">Earlier</NButton>
      <span class="muted">{{ from + 1 }} to {{ from + page.length }} of {{ formatNumber(picks.length) }}</span>
      <NButton size="small" :disabled="from + PAGE >= picks.length" @click="from += PAGE">Later</NButton>
    </div>
  </div>
  <TextField
    v-if="store.measured && store.editable"
    :key="store.plan?.id"
    label="Add a measurement by its name"
    @update:model-value="(name) => name && store.edit([...ids, name.trim()])"
  />
  <div v-if="addable.length" class="row adding">
    <span class="grow ellipsis"
      >{{ addable.length > 1 ? formatCount(addable.length, 'node') : nameOf(addable[0]) }} selected</span
    >
    <NButton size="small" @click="store.edit([...ids, ...addable])">Add to the plan</NButton>
  </div>
</template>

<style scoped>
.head {
  padding: 2px 0;
  font-size: 11.5px;
  font-weight: 500;
}
ol {
  margin: 0 -8px;
  padding: 0;
  list-style: none;
}
li {
  border-radius: 8px;
}
li:hover {
  background: var(--hover);
}
li.opened {
  background: var(--accent-soft);
}
.pick {
  width: 100%;
  padding: 4px 8px;
  border-radius: 8px;
  outline-offset: -2px;
}
.rank {
  min-width: 18px;
  padding: 0 3px;
  border-radius: 9px;
  background: var(--pick);
  color: var(--surface);
  font-size: 10.5px;
  font-weight: 600;
  line-height: 18px;
  text-align: center;
}
.track {
  width: 64px;
}
.track span {
  display: block;
  min-width: 2px;
  height: 5px;
  border-radius: 3px;
  background: var(--accent);
}
.weight {
  min-width: 40px;
  font-size: 12px;
  text-align: right;
}
.reason {
  padding: 0 8px 8px 34px;
}
.actions {
  gap: 14px;
  margin-top: 4px;
}
.pages {
  justify-content: space-between;
  margin-top: 6px;
}
.adding {
  position: sticky;
  bottom: 8px;
  padding: 6px 6px 6px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  box-shadow: var(--shadow);
}
</style>
