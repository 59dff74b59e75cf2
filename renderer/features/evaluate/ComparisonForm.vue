<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { goalIds, goals, type Question } from '../../../core/contract';
import { service } from '../../app/client';
import { useWorkbench } from '../../app/workbench';
import { CalloutNote, EmptyState, formatCount, NumberField, PanelSection, SelectField } from '../../ui';
import { LEAST_ANSWERS } from './draft';
import { useEvaluateStore } from './store';

const { question } = defineProps<{ question: Question }>();

const store = useEvaluateStore();
const workbench = useWorkbench();
const goalOptions = goalIds.map((goal) => ({ value: goal, label: goals[goal].title }));
const truthOptions = computed(() =>
  store.sources.map(({ column, known, classes }) => {
    const size =
      formatCount(known, 'node') + (classes.length > 0 ? `, ${formatCount(classes.length, 'class', 'classes')}` : '');
    return { value: column ?? null, label: `${column ?? 'My own answers'} (${size})` };
  }),
);
</script>

<template>
  <PanelSection>
    <form class="stack" @submit.prevent="store.compare">
      <SelectField
        label="I want to"
        :options="goalOptions"
        :model-value="question.goal"
        @update:model-value="service.project.updateQuestion({ goal: $event })"
      />
      <template v-if="store.source && store.settings">
        <SelectField
          label="Truth"
          help="Each method picks nodes, is told their answers from here, and is scored on the rest. Nodes without an answer take no part."
          :options="truthOptions"
          :model-value="store.source.column ?? null"
          @update:model-value="store.draft.truth = $event"
        />
        <div class="limits">
          <SelectField
            v-if="goals[question.goal].search"
            label="Class to find"
            :options="store.source.classes.map((name) => ({ value: name, label: name }))"
            :model-value="store.settings.positive"
            @update:model-value="store.draft.positive = $event"
          />
          <NumberField
            label="Largest budget"
            integer
            :min="1"
            :model-value="store.settings.budgets.at(-1)"
            @update:model-value="store.draft.budget = $event"
          />
          <NButton
            :formnovalidate="store.job.running"
            class="action"
            :type="store.job.running ? 'default' : 'primary'"
            :attr-type="store.job.running ? 'button' : 'submit'"
            @click="store.job.running && (store.job.cancel(), $event.preventDefault())"
          >
            {{ store.job.running ? 'Stop' : 'Compare' }}
          </NButton>
        </div>
        <CalloutNote v-if="store.job.error" tone="error">{{ store.job.error }}</CalloutNote>
        <p v-else-if="!store.comparison" class="muted">
          See how Sonde's picks would have done against random ones and against published methods, under this question's
          model and constraints.
        </p>
      </template>
    </form>
    <EmptyState v-if="store.choices && !store.source" :icon="Scale" title="Nothing to test against yet">
      A comparison needs the right answers for some nodes: a column of
      {{ goals[question.goal].numeric ? 'numbers' : 'classes' }} in the node table, or at least
      {{ LEAST_ANSWERS }} answers of your own.
      <template #actions>
        <NButton size="small" @click="workbench.step = 'data'">Join a node table</NButton>
        <NButton size="small" @click="workbench.step = 'label'">Answer some nodes</NButton>
      </template>
    </EmptyState>
  </PanelSection>
</template>

<style scoped>
.limits {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 8px;
}
.action {
  margin-top: 20.4px;
}
</style>
