<script setup lang="ts">
import { X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { modelSettings, type ModelSettings, type Question } from '../../../core/contract';
import { host, service } from '../../app/client';
import { notify } from '../../app/notices';
import { useProject } from '../../app/project';
import { CalloutNote, IconButton, PanelSection, SchemaForm, SelectField, StatusTag } from '../../ui';
import { usePlanStore } from './store';

const { question } = defineProps<{ question: Question }>();

const project = useProject();
const store = usePlanStore();
const priorFile = computed(() => question.priorMatrix && question.plan.priorFile);
const source = computed(() => question.plan.measurements);
const GROUPS = 'groups of ';

const sources = computed(() => [
  { value: 'nodes', label: 'One node' },
  { value: 'edges', label: 'The difference along an edge' },
  ...(project.network?.attributes ?? []).map(({ name }) => ({
    value: GROUPS + name,
    label: `The average of a group, by ${name}`,
  })),
  ...(source.value?.kind === 'file' ? [{ value: 'file', label: `A row of ${source.value.name}` }] : []),
]);
const chosen = computed(() =>
  source.value?.kind === 'groups' ? GROUPS + source.value.column : (source.value?.kind ?? 'nodes'),
);

function setSettings(settings: ModelSettings): Promise<boolean> {
  return store.change(() => service.project.updateQuestion({ settings }));
}

function measure(choice = 'nodes'): Promise<boolean> {
  const kind = choice === 'edges' ? 'edges' : 'nodes';
  const source = choice.startsWith(GROUPS)
    ? ({ kind: 'groups', column: choice.slice(GROUPS.length) } as const)
    : ({ kind } as const);
  return store.change(() => service.plan.measure({ source }));
}

async function load(what: 'prior' | 'measurements'): Promise<void> {
  const file = await host.chooseFile();
  if (!file) return;
  await store.change(async () => {
    const reading =
      what === 'prior' ? service.plan.loadPrior({ file }) : service.plan.measure({ source: { kind: 'file', file } });
    for (const warning of (await reading).warnings) notify(warning, 'warning');
  });
}
</script>

<template>
  <PanelSection title="What is assumed" hint="Linked nodes tend to be alike, and each check is a little noisy.">
    <div v-if="priorFile" class="row">
      <span class="grow ellipsis">Prior (Ω₀): {{ priorFile.name }}</span>
      <StatusTag :tone="priorFile.stieltjes ? 'success' : 'warning'">{{
        priorFile.stieltjes ? 'Stieltjes' : 'Not Stieltjes'
      }}</StatusTag>
      <IconButton
        :icon="X"
        label="Go back to the built-in prior"
        @click="store.change(() => service.plan.loadPrior({}))"
      />
    </div>
    <CalloutNote v-if="priorFile && !priorFile.stieltjes" tone="warning">
      An entry off the diagonal is positive. Plans can be made, but no guarantee says how near to the best they are.
    </CalloutNote>
    <SchemaForm
      :schema="modelSettings"
      :only="priorFile ? ['sigma'] : undefined"
      :model-value="question.settings"
      @update:model-value="setSettings"
    />
  </PanelSection>
  <PanelSection>
    <SelectField
      label="A check measures (C)"
      help="Pooled tests measure the average of a group. Anything but one node needs the goal of estimating values."
      :options="sources"
      :model-value="chosen"
      @update:model-value="measure"
    />
    <div class="row wrap">
      <NButton size="small" @click="load('prior')">Load Ω₀ from a file…</NButton>
      <NButton size="small" @click="load('measurements')">Load C from a file…</NButton>
    </div>
  </PanelSection>
</template>
