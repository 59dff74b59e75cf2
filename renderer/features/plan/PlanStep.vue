<script setup lang="ts">
import { useProject } from '../../app/project';
import { ChoiceGroup } from '../../ui';
import ComparePlans from './ComparePlans.vue';
import ConstraintSettings from './ConstraintSettings.vue';
import GoalForm from './GoalForm.vue';
import MethodSettings from './MethodSettings.vue';
import ModelSettings from './ModelSettings.vue';
import PlanResult from './PlanResult.vue';
import { usePlanStore } from './store';
import { usePlanView, useRoles } from './view';
import { computed } from 'vue';
import { nodeRoles } from '../../../core/contract/plan';

const project = useProject();
const store = usePlanStore();
const roles = useRoles();
usePlanView(roles);

const tabs = computed(() => {
  const constraints = project.question!.plan.constraints;
  const { only, costColumn, importanceColumn, noiseColumn } = constraints;
  const inRole = nodeRoles.map((role) => constraints[role].length || constraints[`${role}Where`]);
  const count = [...inRole, only, costColumn, importanceColumn, noiseColumn].filter(Boolean).length;
  return [
    { value: 'picks' as const, label: 'Picks' },
    { value: 'model' as const, label: 'Model' },
    { value: 'constraints' as const, label: count > 0 ? `Constraints · ${count}` : 'Constraints' },
    { value: 'method' as const, label: 'Method' },
  ];
});
</script>

<template>
  <div v-if="project.question" class="plan">
    <div class="stack top">
      <GoalForm :question="project.question" />
      <ChoiceGroup v-model="store.tab" label="Part of the plan" :options="tabs" />
    </div>
    <div :key="store.tab" class="body">
      <PlanResult v-if="store.tab === 'picks'" :question="project.question" />
      <ModelSettings v-else-if="store.tab === 'model'" :question="project.question" />
      <ConstraintSettings
        v-else-if="store.tab === 'constraints'"
        :constraints="project.question.plan.constraints"
        :roles
      />
      <MethodSettings v-else :question="project.question" />
    </div>
    <ComparePlans v-if="project.question.plan.plans.length > 1" :question="project.question" />
  </div>
</template>

<style scoped>
.plan {
  display: flex;
  flex-direction: column;
  height: 100%;
  min-height: 440px;
}
.top {
  padding: 10px 16px;
  border-bottom: 1px solid var(--line);
}
.body {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
}
</style>
