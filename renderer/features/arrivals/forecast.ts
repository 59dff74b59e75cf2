import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { Inspection, Newcomer, NewcomerFile } from '../../../core/contract/arrivals';
import { service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { notify } from '../../app/notices';
import { useProject } from '../../app/project';
import { useChunk } from './chunk-value';
import { blankDraft, useDescription, type Draft } from './description';
import { useModels } from './models';

/** The newcomers of the model on show: the one being described, the latest predictions, and the one looked at. */
export const useForecast = defineStore('arrivals-forecast', () => {
  const [project, models] = [useProject(), useModels()];
  const [job, admitting, recording, inspecting] = [useJob(), useJob(), useJob(), useJob()];
  const description = useDescription(
    () => models.model?.source.kind === 'ratings',
    (id) => admitted.value.has(id),
  );
  const { draft, described } = description;
  /** The description that the predictions on show were made from, if they came from the form. */
  const predictedFrom = shallowRef<{ description: string; predictions?: string }>();
  const predictions = useChunk(() => models.model?.forecast?.predictions);
  const newcomers = useChunk(() => models.model?.forecast?.newcomers);
  /** The position of the prediction that is looked at. */
  const picked = ref(0);
  const inspection = shallowRef<Inspection>();

  const admitted = computed(() => new Map(models.model?.admitted.map((admission) => [admission.id, admission])));
  const selected = computed(() => predictions.value?.[picked.value]);
  const newcomer = computed(() => newcomers.value?.find(({ id }) => id === selected.value?.id));
  /** The selected prediction, with all its links once they have come. */
  const shown = computed(() => inspection.value?.prediction ?? selected.value);
  const outdated = computed(() => models.model?.forecast?.admitted !== models.model?.admitted.length);

  const latest = computed(() => models.model?.forecast?.predictions.$chunk);
  /** The form has been changed since the prediction on show was made from it. */
  const redescribed = computed(
    () =>
      predictedFrom.value !== undefined &&
      predictedFrom.value.predictions === latest.value &&
      predictedFrom.value.description !== JSON.stringify(draft.value),
  );

  /** The nodes that have no value and have not been admitted. */
  const waiting = computed(() => {
    const { network } = project;
    const source = models.model?.source;
    const column =
      source?.kind === 'ratings' ? undefined : network?.attributes.find(({ name }) => name === source?.value);
    const nodes: number[] = [];
    column?.values.forEach((value, node) => {
      if (Number.isNaN(value) && !admitted.value.has(network!.ids[node])) nodes.push(node);
    });
    return nodes;
  });

  watch(
    () => models.model?.id,
    () => {
      draft.value = blankDraft(models.model?.source);
      job.error = admitting.error = undefined;
    },
    { immediate: true },
  );
  watch(predictions, () => (picked.value = 0), { flush: 'sync' });
  watch([selected, newcomer, admitted], inspect, { immediate: true });

  async function inspect(): Promise<void> {
    inspection.value = undefined;
    const [who, asked] = [newcomer.value, selected.value];
    if (!who || admitted.value.has(who.id)) return inspecting.cancel();
    const request = { model: models.model!.id, newcomer: plain(who), user: asked!.user };
    const reply = await inspecting.run((options) => service.arrivals.inspect(request, options));
    if (reply && selected.value === asked) inspection.value = reply;
  }

  /** For the described newcomer, for a file of them or, with neither, for the nodes that are waiting. */
  async function predict(who: { newcomer?: Newcomer } & NewcomerFile = {}): Promise<boolean> {
    const asked = JSON.stringify(draft.value);
    const user = draft.value.user.trim();
    const request = {
      ...who,
      newcomer: who.newcomer && plain(who.newcomer),
      model: models.model!.id,
      users: user ? [user] : undefined,
    };
    const reply = await job.run((options) => service.arrivals.predict(request, options));
    if (!reply) return false;
    predictedFrom.value = who.newcomer && { description: asked, predictions: latest.value };
    for (const warning of reply.warnings) notify(warning, 'warning');
    models.tab = who.newcomers && reply.count > 1 ? 'predictions' : undefined;
    return true;
  }

  async function admit(value?: number): Promise<void> {
    const changed = redescribed.value && described();
    if (changed && !(await predict({ newcomer: changed }))) return;
    const name = changed ? changed.id : (selected.value!.title ?? selected.value!.id);
    const request = { model: models.model!.id, newcomer: { ...plain(changed || newcomer.value!), value } };
    if (await admitting.run((options) => service.arrivals.admit(request, options))) notify(`Admitted ${name}.`);
  }

  /** The value of a node that was admitted on a prediction. */
  async function record(id: string, value: number): Promise<void> {
    await recording.run((options) =>
      service.arrivals.admit({ model: models.model!.id, newcomer: { id, value } }, options),
    );
  }

  const results = { predictions, picked, selected, shown, inspection, outdated, redescribed };
  return { ...results, ...description, admitted, waiting, job, admitting, recording, predict, admit, record };
});

/** As a request takes it, and without the value that a file may have given. */
function plain({ id, attributes, links }: Newcomer): {
  id: string;
  attributes: Draft['attributes'];
  links: Draft['links'];
} {
  return { id, attributes: [...attributes], links: [...links] };
}
