<script setup lang="ts">
import { ChevronDown, Columns2, History, ListChecks, Pencil, Trash2 } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { freeName, isTaken } from '../../../core/contract';
import type { Plan } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { useProject } from '../../app/project';
import { useRemembered } from '../../app/remembered';
import { NameDialog, PopupMenu, SaveTable, StatusTag, type MenuItem } from '../../ui';
import { fileNameFor } from '../../ui/exporter';
import { planName } from './captions';
import FieldColumns from './FieldColumns.vue';
import { usePlanStore } from './store';

const { plan, plans } = defineProps<{ plan: Plan; plans: readonly Plan[] }>();

const project = useProject();
const store = usePlanStore();
const naming = ref(false);
const otherNames = computed(() => plans.filter((other) => other !== plan).map(({ name }) => name));

const items = computed((): MenuItem[] => [
  ...plans.map((other) => ({
    label: planName(other),
    checked: other === plan,
    run: () => service.plan.show({ plan: other.id }),
  })),
  {
    label: plan.name ? 'Rename…' : 'Keep under a name…',
    icon: Pencil,
    divided: true,
    run: () => (naming.value = true),
  },
  { label: 'Compare plans', icon: Columns2, disabled: plans.length < 2, run: () => (store.comparing = true) },
  { label: 'Restore its settings', icon: History, disabled: !store.stale, run: () => service.plan.restore({}) },
  { label: 'Delete', icon: Trash2, run: () => service.plan.remove({}) },
]);

const fieldColumns = useRemembered<string[]>('field columns', []);
const choosing = ref(false);
const columnsItem = computed((): MenuItem => ({
  label: 'Columns for the field…',
  icon: ListChecks,
  divided: true,
  disabled: !project.network?.attributes.length,
  run: () => (choosing.value = true),
}));

function save(extension: string): Promise<void> {
  const columns = fieldColumns.value.filter((name) => project.network?.attributes.some((other) => other.name === name));
  return saveAs(fileNameFor(plan.name ?? 'picks', extension), (path) =>
    service.plan.export({ plan: plan.id, path, columns }),
  );
}
</script>

<template>
  <div class="row header">
    <PopupMenu v-slot="trigger" :items>
      <button v-bind="trigger" class="plain row name" type="button" :aria-label="`Plan: ${planName(plan)}`">
        <strong class="ellipsis">{{ planName(plan) }}</strong>
        <ChevronDown :size="13" class="muted" />
      </button>
    </PopupMenu>
    <StatusTag v-if="store.stale" tone="warning">Stale</StatusTag>
    <StatusTag v-if="!plan.exact" tone="warning" title="These figures were approximated, not computed exactly."
      >Estimated</StatusTag
    >
    <span class="grow" />
    <NButton
      v-if="!plan.name"
      size="small"
      quaternary
      title="Name this plan, so that the next one does not replace it"
      @click="naming = true"
      >Keep</NButton
    >
    <SaveTable title="Picks" of-nodes size="small" :more="[columnsItem]" @save="save">Export CSV</SaveTable>
    <FieldColumns v-if="choosing" v-model="fieldColumns" @close="choosing = false" />
    <NameDialog
      v-if="naming"
      :title="plan.name ? 'Rename the plan' : 'Keep the plan'"
      :action="plan.name ? 'Rename' : 'Keep'"
      :initial="plan.name ?? freeName('Plan', otherNames, plans.length)"
      :is-taken="(name) => isTaken(name, otherNames)"
      @submit="(name) => service.plan.name({ name })"
      @close="naming = false"
    />
  </div>
</template>

<style scoped>
.header {
  gap: 4px;
}
.name {
  gap: 3px;
  min-width: 0;
  margin-left: -4px;
  padding: 3px 4px;
  border-radius: var(--radius);
}
.name:hover {
  background: var(--hover);
}
.name svg {
  flex: none;
}
</style>
