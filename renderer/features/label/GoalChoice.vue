<script setup lang="ts">
import { goalIds, goals, type GoalId, type Question } from '../../../core/contract';
import { service } from '../../app/client';
import { SelectField, TextField } from '../../ui';

defineProps<{ question: Question }>();

const options = goalIds.map((goal) => ({ value: goal, label: goals[goal].title }));

const setGoal = (goal?: GoalId): Promise<unknown> => service.project.updateQuestion({ goal });
const setPositive = (name?: string): Promise<unknown> =>
  service.project.updateQuestion({ positiveClass: name!.trim() });
</script>

<template>
  <SelectField label="I want to" :options :model-value="question.goal" @update:model-value="setGoal" />
  <TextField
    v-if="goals[question.goal].search"
    label="Class to find"
    placeholder="its name, such as fraud"
    :model-value="question.positiveClass"
    :suggestions="question.classes"
    :check="(name) => (name.trim() ? undefined : 'Enter a name.')"
    @update:model-value="setPositive"
  />
</template>
