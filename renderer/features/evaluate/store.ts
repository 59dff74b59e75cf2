import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { isComparisonStale, leadingMethod, type ComparisonChoices } from '../../../core/contract/evaluate';
import { service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { useProject } from '../../app/project';
import { draftFrom, settingsOf, truthSources, type Draft } from './draft';

export const useEvaluateStore = defineStore('evaluate', () => {
  const project = useProject();
  const job = useJob('evaluate.compare');
  const draft = ref<Draft>(draftFrom());
  const choices = shallowRef<ComparisonChoices>();
  const chartsInFront = ref(true);
  /** The name of the method whose picks and errors are shown. */
  const inspected = ref<string>();

  const comparison = computed(() => project.question?.evaluate.comparison);
  const stale = computed(() =>
    Boolean(comparison.value && isComparisonStale(project.document!, project.question!, comparison.value)),
  );
  const method = computed(
    () =>
      comparison.value &&
      (comparison.value.methods.find(({ method }) => method === inspected.value) ?? leadingMethod(comparison.value)),
  );

  const sources = computed(() =>
    choices.value && project.question ? truthSources(choices.value, project.question) : [],
  );
  const source = computed(
    () => sources.value.find(({ column }) => (column ?? null) === draft.value.truth) ?? sources.value.at(0),
  );
  const settings = computed(
    () => source.value && settingsOf(draft.value, choices.value!, source.value, project.question!),
  );

  watch(
    [() => project.state?.session, () => project.question?.id],
    () => {
      draft.value = draftFrom(comparison.value?.settings);
      inspected.value = job.error = undefined;
    },
    { immediate: true },
  );

  watch(
    [() => project.networkKey, () => project.question?.goal],
    async ([network, goal]) => {
      choices.value = job.error = undefined;
      if (!network || !goal) return;
      const found = await service.evaluate.choices({ goal });
      if (network === project.networkKey && goal === project.question?.goal) choices.value = found;
    },
    { immediate: true },
  );

  async function compare(): Promise<void> {
    if (!settings.value || job.running) return;
    const request = { ...settings.value, question: project.question!.id };
    if (await job.run((options) => service.evaluate.compare(request, options))) chartsInFront.value = true;
  }

  return {
    job,
    draft,
    choices,
    chartsInFront,
    inspected,
    comparison,
    stale,
    method,
    sources,
    source,
    settings,
    compare,
  };
});
