<script setup lang="ts">
import { computed } from 'vue';
import { errorCurveChart } from '../../../core/charts/error-curve';
import type { ChartDefinition } from '../../../core/charts/theme';
import { fingerprint, goalIds, type Question } from '../../../core/contract';
import { errorCurve, errorOf, finalObjective, isStale, type Plan } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { CalloutNote, ChartFigure, SmallTable, WideView, type TableColumn } from '../../ui';
import { planName } from './captions';
import { useMethods } from './methods';
import { usePlanStore } from './store';

const { question } = defineProps<{ question: Question }>();

const project = useProject();
const store = usePlanStore();
const methods = useMethods(() => goalIds);
const plans = computed(() => question.plan.plans);
const scored = computed(() => plans.value.filter(({ scoredByError }) => scoredByError));

/** Errors under different priors, noise or importances are in different units. */
const comparable = computed(() => {
  const scales = scored.value.map(({ network, settings, priorMatrix, setup: { constraints } }) =>
    fingerprint(
      network,
      settings,
      priorMatrix,
      constraints.only,
      constraints.importanceColumn,
      constraints.noiseColumn,
    ),
  );
  return new Set(scales).size <= 1;
});

const chart = computed((): ChartDefinition => {
  const curves = scored.value.map((plan) => ({ name: planName(plan), errors: errorCurve(plan) }));
  return (theme) => errorCurveChart({ curves }, theme);
});

function stateOf(plan: Plan): string {
  const marks = [isStale(project.document!, question, plan) && 'stale', plan.exact ? 'exact' : 'estimated'];
  return marks.filter(Boolean).join(', ');
}

const summary = computed((): TableColumn<Plan>[] => {
  const shown = new Set(store.plan?.picks.map(({ id }) => id));
  const methodOf = ({ method, editedFrom }: Plan): string =>
    editedFrom ? 'Edited by hand' : (methods.value.find(({ id }) => id === method)?.title ?? method);
  return [
    { title: 'Plan', value: planName },
    { title: 'Method', value: methodOf },
    { title: 'Checks', value: ({ picks }) => picks.length },
    { title: 'Expected error', value: (plan) => errorOf(plan, finalObjective(plan)) },
    ...(plans.value.some(({ spent }) => spent !== undefined)
      ? [{ title: 'Cost', value: ({ spent }: Plan) => spent }]
      : []),
    { title: 'Shared with the shown plan', value: ({ picks }) => picks.filter(({ id }) => shown.has(id)).length },
    { title: 'State', value: stateOf },
  ];
});

const ranks = computed(() => [...Array(Math.max(...plans.value.map(({ picks }) => picks.length))).keys()]);
const sideBySide = computed((): TableColumn<number>[] => [
  { title: 'Rank', value: (at) => at + 1 },
  ...plans.value.map((plan) => ({
    title: planName(plan),
    value: (at: number) => plan.picks[at]?.id,
    text(at: number) {
      const id = plan.picks[at]?.id;
      const node = id === undefined || plan.setup.measurements ? undefined : project.nodeOf(id);
      return node === undefined ? (id ?? '') : project.nameOf(node);
    },
  })),
]);
</script>

<template>
  <WideView v-model:open="store.comparing" title="Compare plans">
    <SmallTable
      class="card"
      title="Plans"
      :columns="summary"
      :rows="plans"
      :marked="(plan) => plan === store.plan"
      @select="(plan) => service.plan.show({ plan: plan.id })"
    />
    <CalloutNote v-if="!comparable" tone="warning">
      These plans differ in their graph, prior, noise or importances, so their errors are not on one scale.
    </CalloutNote>
    <div class="cards">
      <ChartFigure v-if="scored.length" class="card" title="Error against budget, by plan" :chart :height="290" />
      <SmallTable class="card" title="Picks side by side" :columns="sideBySide" :rows="ranks" :max-height="290" />
    </div>
  </WideView>
</template>
