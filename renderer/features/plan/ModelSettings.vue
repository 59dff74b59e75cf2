<script setup lang="ts">
import { X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, shallowRef, type VNode } from 'vue';
import { goals, modelSettings, type ModelSettings, type ParameterText, type Question } from '../../../core/contract';
import { matrixOrder, priorSettings, type MatrixOrder, type OrderChoice } from '../../../core/contract/plan';
import { host, service } from '../../app/client';
import { notify } from '../../app/notices';
import { useProject } from '../../app/project';
import { CalloutNote, IconButton, PanelSection, SchemaForm, SelectField, StatusTag } from '../../ui';
import AttributeChoices from './AttributeChoices.vue';
import { usePlanStore } from './store';

type Matrix = 'prior' | 'measurements';
const ORDER_NAMES = (matrixOrder.meta() as unknown as ParameterText).options!;

const { question } = defineProps<{ question: Question }>();

const project = useProject();
const besidePrior = Object.keys(modelSettings.shape).filter((key) => !(key in priorSettings.shape));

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

const isPapers = computed(() => question.plan.options.method === 'variance' && !question.settings.attributes?.length);

async function usePapersMethod(): Promise<void> {
  if (
    (await setSettings({ ...question.settings, attributes: undefined })) &&
    (await store.configure({ method: 'variance' }))
  )
    await store.make();
}

function measure(choice = 'nodes'): Promise<boolean> {
  const kind = choice === 'edges' ? 'edges' : 'nodes';
  const source = choice.startsWith(GROUPS)
    ? ({ kind: 'groups', column: choice.slice(GROUPS.length) } as const)
    : ({ kind } as const);
  return store.change(() => service.plan.measure({ source }));
}

/** A file that names no nodes, and waits for their order to be confirmed. */
const unordered = shallowRef<{ matrix: Matrix; file: string; orders: OrderChoice[] }>();

async function load(matrix: Matrix, chosen?: string, order?: MatrixOrder): Promise<void> {
  const file = chosen ?? (await host.chooseFile());
  if (!file) return;
  unordered.value = undefined;
  await store.change(async () => {
    const { warnings, orders } = await (matrix === 'prior'
      ? service.plan.loadPrior({ file, order })
      : service.plan.measure({ source: { kind: 'file', file, order } }));
    for (const warning of warnings) notify(warning, 'warning');
    unordered.value = orders && { matrix, file, orders };
  });
}
</script>

<template>
  <AttributeChoices :question />
  <PanelSection
    title="What is assumed"
    hint="Linked nodes tend to be alike. With no column ticked, a change here gives the paper's model, on links alone."
  >
    <NButton v-if="goals[question.goal].numeric && !isPapers" size="small" @click="usePapersMethod"
      >Use the paper's method, with its guarantee</NButton
    >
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
      :only="priorFile ? besidePrior : undefined"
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
    <CalloutNote
      v-if="unordered"
      tone="warning"
      :title="`${host.fileName(unordered.file)} names no nodes`"
      @vue:mounted="({ el }: VNode) => el!.scrollIntoView()"
    >
      It is not loaded yet. In which order are they?
      <div v-for="{ order, example } in unordered.orders" :key="order" class="row order">
        <NButton size="small" @click="load(unordered.matrix, unordered.file, order)">{{ ORDER_NAMES[order] }}</NButton>
        <span class="grow">{{ example }}</span>
      </div>
    </CalloutNote>
  </PanelSection>
</template>

<style scoped>
.order {
  margin-top: 6px;
}
</style>
