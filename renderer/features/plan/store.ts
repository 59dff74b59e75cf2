import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { CallOptions } from '../../../core/contract';
import {
  DEFAULT_BUDGET,
  isStale,
  shownPlan,
  type PlanChanges,
  type PlanNodes,
  type PlanProgress,
  type PlanUpdate,
} from '../../../core/contract/plan';
import { change as sendChange, changesMade } from '../../app/changes';
import { chunk, follow, service } from '../../app/client';
import { onJobFromElsewhere, useJob } from '../../app/jobs';
import { useProject } from '../../app/project';
import { useRemembered } from '../../app/remembered';

/** Picks can arrive far faster than anyone sees them. */
const REDRAW_MILLISECONDS = 80;

export const usePlanStore = defineStore('plan', () => {
  const project = useProject();
  const job = useJob();
  const tab = useRemembered<'picks' | 'model' | 'constraints' | 'method'>('plan.tab', 'picks');
  const comparing = ref(false);
  /** The position of the pick whose reason is shown. */
  const opened = ref<number>();
  const budgetEmptied = ref(false);
  const found = shallowRef<{ question: string; updates: PlanUpdate[] }>();
  const savedNodes = shallowRef<{ plan: string; nodes: PlanNodes }>();

  const plan = computed(() => project.question && shownPlan(project.question));
  const stale = computed(() => Boolean(plan.value && isStale(project.document!, project.question!, plan.value)));
  const live = computed(() => (found.value?.question === project.question?.id ? found.value?.updates : undefined));

  /** The plan being made, or else the saved one. */
  const progress = computed((): PlanProgress | undefined => {
    if (!live.value) return plan.value;
    const { totalImportance = 1, scoredByError = false, errorUnit, pick } = live.value[0] ?? {};
    const initialObjective =
      pick?.gain === undefined || pick.objective === undefined ? undefined : pick.gain + pick.objective;
    return {
      picks: live.value.map((update) => update.pick),
      totalImportance,
      scoredByError,
      initialObjective,
      errorUnit,
    };
  });
  const nodes = computed((): PlanNodes | undefined => {
    if (!live.value) return savedNodes.value?.plan === plan.value?.id ? savedNodes.value?.nodes : undefined;
    const members = live.value[0]?.members && live.value.map((update) => update.members!);
    return { informed: live.value.map(({ informed }) => informed), members };
  });

  /** The picks are rows of C, not nodes. */
  const measured = computed(() => Boolean(live.value ? nodes.value?.members : plan.value?.setup.measurements));

  watch(
    () => plan.value?.id,
    async (id) => {
      opened.value = undefined;
      if (!id) return;
      const loaded = await chunk(plan.value!.nodes);
      if (id === plan.value?.id) savedNodes.value = { plan: id, nodes: loaded };
    },
    { immediate: true },
  );
  watch([() => project.state?.session, () => project.question?.id], () => {
    [job.error, tab.value, comparing.value, budgetEmptied.value] = [undefined, 'picks', false, false];
  });

  function change(send: () => Promise<unknown>): Promise<boolean> {
    job.error = undefined;
    return sendChange(send);
  }

  /** The default budget stands in the field like a typed one, until the analyst empties it. */
  const budget = computed(() => {
    const { options, constraints } = project.question!.plan;
    const limited = options.targetError !== undefined || constraints.spendingCap !== undefined;
    return options.budget ?? (limited || budgetEmptied.value ? undefined : DEFAULT_BUDGET);
  });

  /** A target or cap would put an end to the default budget, so the one on show is set with it. */
  function configure(changes: PlanChanges): Promise<boolean> {
    if ('budget' in changes) budgetEmptied.value = changes.budget === undefined;
    const limiting = changes.targetError !== undefined || changes.spendingCap !== undefined;
    return change(() => service.plan.configure({ changes: limiting ? { budget: budget.value, ...changes } : changes }));
  }

  async function make(): Promise<void> {
    if (!(await changesMade()) || job.running) return;
    const question = project.question!.id;
    await showPicks(question, (options) => service.plan.select({ question }, options));
  }

  onJobFromElsewhere(
    ['plan.select'],
    ({ id, question = project.question!.id }) => job.running || showPicks(question, (options) => follow(id, options)),
  );

  async function showPicks(
    question: string,
    planning: (options: CallOptions<PlanUpdate>) => Promise<unknown>,
  ): Promise<void> {
    const updates: PlanUpdate[] = [];
    const show = (): void => void (found.value = { question, updates: [...updates] });
    [tab.value, opened.value, comparing.value] = ['picks', undefined, false];
    const timer = setInterval(() => updates.length !== found.value?.updates.length && show(), REDRAW_MILLISECONDS);
    await job.run((options) => planning({ ...options, onUpdate: (update) => updates.push(update) }));
    clearInterval(timer);
    found.value = undefined;
  }

  async function edit(picks: string[]): Promise<void> {
    await job.run((options) => service.plan.edit({ picks }, options));
  }

  /** A plan that was edited by hand keeps its other picks. Any other is made afresh. */
  async function forbid(id: string): Promise<void> {
    if (plan.value!.editedFrom) return void (await job.run((options) => service.plan.replace({ pick: id }, options)));
    const kept = project.question!.plan.constraints.forbid.filter((other) => project.nodeOf(other) !== undefined);
    if (await configure({ forbid: [...kept, id] })) await make();
  }

  const editable = computed(() => Boolean(plan.value) && !stale.value && !job.running);
  return {
    job,
    tab,
    comparing,
    opened,
    budget,
    plan,
    stale,
    live,
    progress,
    nodes,
    measured,
    editable,
    change,
    configure,
    make,
    edit,
    forbid,
  };
});
