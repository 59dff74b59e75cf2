import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { isAnswered } from '../../../core/contract/label';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { useEstimates } from './estimates-store';
import { usePad } from './pad';
import { errorOf, scoreAt } from './practice-score';
import { useLabelStore } from './store';

/** Long enough to see what was asked. */
const PAUSE_MILLISECONDS = 300;

/** In an example the right answers are known, so checks can be looked up, and set beside as many random ones. */
export const usePractice = defineStore('label-practice', () => {
  const project = useProject();
  const workbench = useWorkbench();
  const store = useLabelStore();
  const pad = usePad();
  const results = useEstimates();

  const practice = computed(() => project.question?.label.practice);
  const truth = computed(() => project.network?.attributes.find(({ name }) => name === practice.value?.column));

  function lookUp(): void {
    const node = store.nodeOf(store.dispatcher.target());
    if (node !== undefined && truth.value) pad.answer(truth.value.values[node]);
  }

  /** How many more are to be looked up. Each waits for the queue to have learnt from the last. */
  const toLookUp = ref(0);
  const settled = computed(() => !store.follower.running && store.dispatcher.unsaved.value.length === 0);
  watch([() => store.dispatcher, () => workbench.step, () => store.tab], () => (toLookUp.value = 0));
  watch([toLookUp, settled], (_, __, onCleanup) => {
    if (toLookUp.value === 0 || !settled.value) return;
    const timer = setTimeout(() => (lookUp(), toLookUp.value--), PAUSE_MILLISECONDS);
    onCleanup(() => clearTimeout(timer));
  });

  const score = computed(() => {
    if (!practice.value || !truth.value) return undefined;
    const { answers, positiveClass, plan } = project.question!;
    const checks = answers.filter((answer) => isAnswered(answer) && !plan.constraints.observed.includes(answer.id));
    const common = { checks: checks.length, random: scoreAt(practice.value.random, checks.length) };
    const { estimates } = results;
    if (truth.value.kind === 'number') {
      const error = estimates?.kind === 'values' ? errorOf(estimates.mean, truth.value.values) : undefined;
      return { ...common, measure: 'error' as const, planned: error };
    }
    const truthOf = (id: string): unknown => truth.value!.values[project.nodeOf(id) ?? -1];
    const found = checks.filter(({ id }) => truthOf(id) === positiveClass).length;
    return { ...common, measure: 'found' as const, planned: found };
  });

  return { toLookUp, score, lookUp };
});
