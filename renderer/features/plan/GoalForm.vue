<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { goalIds, goals, type GoalId, type Question } from '../../../core/contract';
import { DEFAULT_BUDGET, planOptions } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { CalloutNote, NumberField, SelectField, TextField } from '../../ui';
import { captionOf } from './captions';
import { usePlanStore } from './store';

const { question } = defineProps<{ question: Question }>();

const store = usePlanStore();
const goalOptions = goalIds.map((goal) => ({ value: goal, label: goals[goal].title }));
const options = computed(() => question.plan.options);
const openEnded = computed(
  () => options.value.targetError !== undefined || question.plan.constraints.spendingCap !== undefined,
);

const update = (changes: { goal?: GoalId; positiveClass?: string }): Promise<boolean> =>
  store.change(() => service.project.updateQuestion(changes));
</script>

<template>
  <form class="stack form" @submit.prevent="store.make">
    <SelectField
      label="I want to"
      :options="goalOptions"
      :model-value="question.goal"
      @update:model-value="update({ goal: $event })"
    />
    <div class="limits">
      <NumberField
        v-bind="captionOf(planOptions.shape.budget)"
        integer
        optional
        :min="1"
        :placeholder="openEnded ? 'as needed' : `${DEFAULT_BUDGET} by default`"
        :model-value="store.budget"
        @update:model-value="store.configure({ budget: $event })"
      />
      <NumberField
        v-if="goals[question.goal].numeric || options.targetError"
        v-bind="captionOf(planOptions.shape.targetError)"
        optional
        :above="0"
        placeholder="none"
        :model-value="options.targetError"
        @update:model-value="store.configure({ targetError: $event })"
      />
      <TextField
        v-else-if="goals[question.goal].search"
        label="Class to find"
        placeholder="its name"
        :model-value="question.positiveClass"
        :suggestions="question.classes"
        :check="(name) => (name.trim() ? undefined : 'Enter a name.')"
        @update:model-value="update({ positiveClass: $event!.trim() })"
      />
      <NButton
        :type="store.job.running ? 'default' : 'primary'"
        :attr-type="store.job.running ? 'button' : 'submit'"
        :formnovalidate="store.job.running"
        class="action"
        @click="store.job.running && store.job.cancel()"
      >
        {{ store.job.running ? 'Stop' : 'Make plan' }}
      </NButton>
    </div>
    <CalloutNote v-if="store.job.error" tone="error">{{ store.job.error }}</CalloutNote>
  </form>
</template>

<style scoped>
.form {
  gap: 8px;
}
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
