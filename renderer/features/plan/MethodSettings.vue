<script setup lang="ts">
import { computed } from 'vue';
import { goals, type Question } from '../../../core/contract';
import { planOptions, type PlanOptions } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { PanelSection, SchemaForm, SelectField } from '../../ui';
import { useMethods } from './methods';
import { usePlanStore } from './store';

const { question } = defineProps<{ question: Question }>();

const store = usePlanStore();
const methods = useMethods(() => [question.goal]);
const options = computed(() => question.plan.options);
const method = computed(() => methods.value.find(({ id }) => id === options.value.method) ?? methods.value[0]);
const choices = computed(() =>
  methods.value.map(({ id, title }, at) => ({ value: id, label: at === 0 ? `${title} · default` : title })),
);
const exchangeable = computed(() => goals[question.goal].numeric && method.value?.honours.includes('exchanges'));

function choose(id?: string): Promise<boolean> {
  return store.configure({ method: id === methods.value[0].id ? undefined : id, exchanges: undefined });
}

function setOptions({ exchanges, seed }: PlanOptions): Promise<boolean> {
  return store.configure({ exchanges, seed });
}

function setParameters(parameters: Record<string, unknown>): Promise<boolean> {
  return store.change(() => service.plan.configure({ parameters }));
}
</script>

<template>
  <PanelSection
    v-if="method"
    title="How to pick"
    hint="The default suits the goal. The others are here to compare it with."
  >
    <SelectField label="Method" :options="choices" :model-value="method.id" @update:model-value="choose" />
    <SchemaForm
      v-if="Object.keys(method.parameters.properties ?? {}).length"
      :schema="method.parameters"
      :model-value="question.plan.parameters"
      @update:model-value="setParameters"
    />
    <SchemaForm
      :schema="planOptions"
      :only="exchangeable || options.exchanges ? ['exchanges', 'seed'] : ['seed']"
      :model-value="options"
      @update:model-value="setOptions"
    />
  </PanelSection>
</template>
