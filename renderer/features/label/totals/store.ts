import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { goals } from '../../../../core/contract';
import {
  conclusionOptions,
  describeAudit,
  openAuditNodes,
  type ConclusionOptions,
  type Conclusions,
  type LearningCurve,
} from '../../../../core/contract/conclusions';
import { service } from '../../../app/client';
import { notify } from '../../../app/notices';
import { useProject } from '../../../app/project';
import { useWorkbench } from '../../../app/workbench';
import { useEstimates } from '../estimates-store';
import { follow } from '../follow';
import { useLabelStore } from '../store';

/** The totals of the question being worked on. They follow its estimates for as long as something shows them. */
export const useConclusions = defineStore('label-conclusions', () => {
  const project = useProject();
  const workbench = useWorkbench();
  const label = useLabelStore();
  const results = useEstimates();

  const owner = computed(() => `${project.state?.session} ${project.question?.id} ${project.question?.goal}`);
  const isOpen = computed(() => workbench.step === 'label' && !!project.question && !!project.network);
  const wanted = computed(() => isOpen.value && (label.tab !== 'queue' || goals[project.question!.goal].search));
  const latest = shallowRef<{ owner: string; conclusions: Conclusions }>();
  const follower = follow([wanted, owner, () => results.estimates, () => project.question], async () => {
    if (wanted.value) latest.value = { owner: owner.value, conclusions: await service.conclusions.get({}) };
  });

  const learningCurve = shallowRef<LearningCurve>();
  const looksAhead = computed(() => isOpen.value && label.tab === 'totals' && results.estimates);
  const learningCurveFollower = follow([looksAhead], async (isCurrent) => {
    learningCurve.value = undefined;
    const found = looksAhead.value ? await service.conclusions.learningCurve({}) : undefined;
    if (isCurrent()) learningCurve.value = found;
  });

  const audit = computed(() => project.question?.label.audits?.at(-1));
  const waiting = computed(() => (project.question ? openAuditNodes(project.question).length : 0));
  watch(
    [waiting, () => audit.value?.time, () => audit.value?.stoppedOf],
    async ([now, time, stopped], [before, earlier]) => {
      if (now > 0 || before === 0 || stopped || time === undefined || time !== earlier) return;
      const conclusions = await service.conclusions.get({});
      const action = { label: 'See the totals', run: () => (label.tab = 'totals') };
      notify(describeAudit(conclusions.audits.at(-1)!, conclusions), 'success', action);
    },
  );

  const options = computed({
    get: () => conclusionOptions.parse(project.question?.label.conclusions ?? {}),
    set: (changed: ConclusionOptions) => void service.conclusions.setOptions({ options: changed }),
  });

  return {
    ...{ follower, learningCurve, learningCurveFollower, waiting, options },
    conclusions: computed(() => (latest.value?.owner === owner.value ? latest.value.conclusions : undefined)),
  };
});
