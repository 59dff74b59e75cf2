<script setup lang="ts">
import { Crosshair } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { errorCurveChart } from '../../../core/charts/error-curve';
import type { ChartDefinition } from '../../../core/charts/theme';
import { goals, type Question } from '../../../core/contract';
import { isPlanOvertaken } from '../../../core/contract/label';
import { errorCurve, errorOf, finalObjective, roomToImprove, shortfallOf } from '../../../core/contract/plan';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import {
  CalloutNote,
  ChartFigure,
  EmptyState,
  formatCount,
  formatNumber,
  formatPercent,
  PanelSection,
  StatTiles,
  type Stat,
} from '../../ui';
import AttributeChoices from './AttributeChoices.vue';
import PickList from './PickList.vue';
import PlanHeader from './PlanHeader.vue';
import { usePlanStore } from './store';
import { editCost, nearness } from './verdicts';

const { question } = defineProps<{ question: Question }>();

const project = useProject();
const workbench = useWorkbench();
const store = usePlanStore();
const plan = computed(() => (store.live ? undefined : store.plan));
const overtaken = computed(() => isPlanOvertaken(project.document!, question));
const progress = computed(() => store.progress!);

const stats = computed((): Stat[] => {
  const { picks, initialObjective } = progress.value;
  const [before, after] = [initialObjective, finalObjective(progress.value)].map((objective) =>
    errorOf(progress.value, objective),
  );
  const { spent, setup } = plan.value ?? {};
  const cap = setup?.constraints.spendingCap;
  const cost = spent === undefined ? undefined : `cost ${formatNumber(spent)}${cap ? ` of ${formatNumber(cap)}` : ''}`;
  const count = { label: 'Checks', value: formatNumber(picks.length), note: cost };
  if (after === undefined) return [count];
  const hasUnit = progress.value.errorUnit !== undefined || question.settings.strength !== undefined;
  const room = roomToImprove(progress.value);
  return [
    count,
    {
      label: 'Expected error',
      value: formatNumber(after),
      hint: hasUnit
        ? 'The root mean square error of a node, in the unit of the answers.'
        : 'It has no unit until answers show how far the values spread. Until then it only compares plans.',
      note: [before !== undefined && `from ${formatNumber(before)}`, !hasUnit && 'no unit yet']
        .filter(Boolean)
        .join(', '),
    },
    ...(room === undefined
      ? []
      : [
          {
            label: 'From the best',
            hint: 'No plan within the same limits has an error lower by more than this.',
            value: `≤ ${formatPercent(room)}`.replace('≤ <', '< '),
            note: 'guaranteed',
          },
        ]),
  ];
});

const chart = computed((): ChartDefinition => {
  const options = plan.value?.setup.options ?? question.plan.options;
  const data = {
    curves: [{ name: 'Expected error', errors: errorCurve(progress.value) }],
    bound: errorOf(progress.value, progress.value.lowerBound),
    target: options.targetError,
    marked: store.opened === undefined ? undefined : store.opened + 1,
    budget: store.live && options.budget,
  };
  return (theme) => errorCurveChart(data, theme);
});
</script>

<template>
  <template v-if="!store.progress">
    <PanelSection
      title="No plan yet"
      hint="Say how many nodes you can afford to check. Sonde picks those that tell you the most about the rest."
    />
    <AttributeChoices :question />
  </template>
  <EmptyState v-else-if="store.live?.length === 0" :icon="Crosshair" title="Studying the network…">
    {{ store.job.stage ?? 'Getting ready' }}. Picks appear as they are found.
  </EmptyState>
  <div v-else class="stack result">
    <PlanHeader v-if="plan" :plan :plans="question.plan.plans" />
    <strong v-else class="finding">Choosing… {{ formatCount(progress.picks.length, 'pick') }} so far</strong>
    <CalloutNote v-if="plan && overtaken">
      The queue has learnt from your answers, and moved on from these picks.
      <button class="link" type="button" @click="store.make">Plan a new round</button>
    </CalloutNote>
    <CalloutNote v-else-if="plan && store.stale" tone="warning">
      The graph, settings or answers have changed since this plan was made.
      <button class="link" type="button" @click="store.make">Make it again</button>
    </CalloutNote>
    <CalloutNote v-if="plan && shortfallOf(plan)" tone="warning">{{ shortfallOf(plan) }}</CalloutNote>
    <CalloutNote v-if="plan?.editedFrom" title="Edited by hand">{{ editCost(plan) }}</CalloutNote>
    <StatTiles v-if="stats.length > 1 || stats[0].note" :stats />
    <ChartFigure v-if="progress.scoredByError" title="Error against budget" :chart :height="146" />
    <p v-if="plan" class="muted small">{{ nearness(plan) ?? (plan.adaptive ? goals[plan.goal].adaptation : '') }}</p>
    <PickList />
    <NButton v-if="plan?.picks.length" secondary type="primary" @click="workbench.step = 'label'"
      >Start labelling</NButton
    >
  </div>
</template>

<style scoped>
.result {
  gap: 8px;
  padding: 10px 16px 14px;
}
.finding {
  line-height: 26px;
}
</style>
