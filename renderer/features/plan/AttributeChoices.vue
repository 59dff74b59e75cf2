<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { ALL_ATTRIBUTES, fingerprint, type Question, type UsableColumn } from '../../../core/contract';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { CheckField, formatCount, PanelSection } from '../../ui';
import { usePlanStore } from './store';

const MOST_LISTED = 200;
const KINDS = { number: 'numbers', category: 'categories', text: 'text' };

const { question } = defineProps<{ question: Question }>();

const project = useProject();
const store = usePlanStore();
const columns = shallowRef<UsableColumn[]>([]);
watch(
  () =>
    fingerprint(
      project.document?.network,
      question.id,
      question.settings,
      question.outcomeColumns,
      question.plan.constraints,
    ),
  async () => (columns.value = await service.project.attributes({ question: question.id })),
  { immediate: true },
);

const used = computed(() => columns.value.filter((column) => column.used).map(({ name }) => name));

/** With every plain column ticked the choice is "all", which takes in the columns of a newer table too. */
function choose(names: string[]): Promise<boolean> {
  const plain = columns.value.filter(({ role }) => !role).map(({ name }) => name);
  const hasAll = plain.length > 0 && plain.every((name) => names.includes(name));
  const attributes = hasAll ? [ALL_ATTRIBUTES, ...names.filter((name) => !plain.includes(name))] : names;
  const settings = { ...question.settings, attributes: attributes.length > 0 ? attributes : undefined };
  return store.change(() => service.project.updateQuestion({ settings }));
}

function toggle(name: string): Promise<boolean> {
  return choose(used.value.includes(name) ? used.value.filter((other) => other !== name) : [...used.value, name]);
}
</script>

<template>
  <PanelSection
    title="What is known of the nodes"
    :hint="
      columns.length > 0
        ? 'The answers decide how much each ticked column is worth. Gaps are allowed.'
        : 'Only the links. Join a node table in the Data step to use its numbers, categories or text.'
    "
  >
    <div v-if="columns.length > 3" class="row small">
      <span class="grow muted">{{ used.length }} of {{ formatCount(columns.length, 'column') }}</span>
      <button class="link" type="button" @click="choose(columns.filter(({ role }) => !role).map(({ name }) => name))">
        All
      </button>
      <button class="link" type="button" @click="choose([])">None</button>
    </div>
    <div v-if="columns.length > 0" class="stack columns" role="group" aria-label="Attributes">
      <div v-for="{ name, kind, role, used: ticked } in columns.slice(0, MOST_LISTED)" :key="name" class="row">
        <CheckField class="grow" :label="name" :model-value="ticked" @update:model-value="toggle(name)" />
        <span class="muted small">{{ KINDS[kind] }}{{ role ? ` · ${role}` : '' }}</span>
      </div>
    </div>
  </PanelSection>
</template>

<style scoped>
.columns {
  position: relative;
  gap: 4px;
  max-height: 210px;
  overflow: hidden auto;
  overflow-wrap: anywhere;
}
</style>
