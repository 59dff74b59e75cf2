import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { goals } from '../../../core/contract';
import { describeEstimates, estimateInputs, joinEstimates, type Estimates } from '../../../core/contract/label';
import { connected, service } from '../../app/client';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { follow } from './follow';

/** The estimates of the question being worked on. They follow its answers for as long as the Label step is open. */
export const useEstimates = defineStore('label-estimates', () => {
  const project = useProject();
  const workbench = useWorkbench();
  const latest = shallowRef<{ owner: string; inputs: string; estimates: Estimates }>();

  const active = computed(() => workbench.step === 'label' && connected.value && project.network !== undefined);
  const owner = computed(
    () => `${project.networkKey} ${project.question?.id} ${project.question && goals[project.question.goal].numeric}`,
  );
  const inputs = computed(() =>
    active.value && project.document ? estimateInputs(project.document, project.question!) : undefined,
  );

  // Asked for at once, so that the worker takes it before the queue, which has its next node ready, and before Vue draws.
  const follower = follow([owner, inputs], refresh, { flush: 'sync' });

  async function refresh(): Promise<void> {
    const asked = { owner: owner.value, inputs: inputs.value };
    if (!asked.inputs || (asked.owner === latest.value?.owner && asked.inputs === latest.value.inputs)) return;
    const question = project.question!.id;
    const first = await service.label.estimatesPage({ question });
    const estimates = await joinEstimates(first, async (node) => {
      return (await service.label.estimatesPage({ question, after: { inputs: first.inputs, node } })).part;
    });
    latest.value = { ...asked, inputs: asked.inputs, estimates };
  }

  /** Absent without answers. While the next ones are computed, these are the last. */
  const estimates = computed(() => {
    const known = latest.value?.owner === owner.value && !follower.error ? latest.value.estimates : undefined;
    return known?.used ? known : undefined;
  });

  return {
    estimates,
    follower,
    findings: computed(() => (estimates.value ? describeEstimates(project.question!, estimates.value) : [])),
  };
});
