<script setup lang="ts">
import { ChevronDown, Columns2, Download, History, Pencil, Trash2 } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { freeName, isTaken } from '../../../core/contract';
import type { Plan } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { NameDialog, PopupMenu, StatusTag, type MenuItem } from '../../ui';
import { fileNameFor } from '../../ui/exporter';
import { planName } from './captions';
import { usePlanStore } from './store';

const { plan, plans } = defineProps<{ plan: Plan; plans: readonly Plan[] }>();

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

function save(): Promise<void> {
  return saveAs(fileNameFor(plan.name ?? 'picks', 'csv'), (path) => service.plan.export({ plan: plan.id, path }));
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
    <NButton size="small" @click="save">
      <template #icon><Download /></template>
      Export CSV
    </NButton>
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
