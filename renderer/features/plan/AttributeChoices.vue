<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { ALL_ATTRIBUTES, fingerprint, type Question, type UsableColumn } from '../../../core/contract';
import { changesMade } from '../../app/changes';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { CheckField, formatCount, PanelSection } from '../../ui';
import { usePlanStore } from './store';

const MOST_LISTED = 200;
const KINDS = { number: 'numbers', category: 'categories', text: 'text' };

const { question } = defineProps<{ question: Question }>();

const project = useProject();
const store = usePlanStore();
const columns = shallowRef<UsableColumn[]>();

/** Counts the changes and the requests, so that an older reply does not put back a tick. */
let turn = 0;
async function refresh(): Promise<void> {
  const own = ++turn;
  await changesMade();
  const usable = await service.project.attributes({});
  if (own === turn) columns.value = usable;
}
watch(
  () =>
    fingerprint(
      project.document?.network,
      question.id,
      question.settings,
      question.outcomeColumns,
      question.plan.constraints,
    ),
  refresh,
  { immediate: true },
);

const used = computed(() => columns.value!.filter((column) => column.used).map(({ name }) => name));
const plain = computed(() => columns.value!.filter(({ role }) => !role).map(({ name }) => name));

/** With every plain column ticked the choice is "all", which takes in the columns of a newer table too. */
async function choose(names: string[]): Promise<void> {
  turn++;
  columns.value = columns.value!.map((column) => ({ ...column, used: names.includes(column.name) }));
  const hasAll = plain.value.length > 0 && plain.value.every((name) => names.includes(name));
  const chosen = hasAll ? [ALL_ATTRIBUTES, ...names.filter((name) => !plain.value.includes(name))] : names;
  const attributes = chosen.length > 0 ? chosen : undefined;
  if (!(await store.change(() => service.project.updateQuestion({ settings: { ...question.settings, attributes } }))))
    await refresh();
}

function toggle(name: string): Promise<void> {
  return choose(used.value.includes(name) ? used.value.filter((other) => other !== name) : [...used.value, name]);
}
</script>

<template>
  <PanelSection
    v-if="columns"
    title="What is known of the nodes"
    :hint="
      columns.length > 0
        ? 'The answers decide how much each ticked column is worth. Untick any that a check would reveal.'
        : 'Only the links. Join a node table in the Data step to use its numbers, categories or text.'
    "
  >
    <div v-if="columns.length > 3" class="row small">
      <span class="grow muted">{{ used.length }} of {{ formatCount(columns.length, 'column') }}</span>
      <button class="link" type="button" @click="choose(plain)">All</button>
      <button class="link" type="button" @click="choose([])">None</button>
    </div>
    <div v-if="columns.length > 0" class="stack list" role="group" aria-label="Attributes">
      <div v-for="{ name, kind, role, used: ticked } in columns.slice(0, MOST_LISTED)" :key="name" class="row">
        <CheckField class="grow" :label="name" :model-value="ticked" @update:model-value="toggle(name)" />
        <span class="muted small">{{ KINDS[kind] }}{{ role ? ` · ${role}` : '' }}</span>
      </div>
    </div>
    <p v-if="columns.length > MOST_LISTED" class="muted small">The first {{ MOST_LISTED }} are listed.</p>
  </PanelSection>
</template>

<style scoped>
.list {
  position: relative;
  gap: 4px;
  max-height: 210px;
  overflow: hidden auto;
  overflow-wrap: anywhere;
}
</style>
