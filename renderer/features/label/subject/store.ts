import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { estimateOf, type AnswerLabel } from '../../../../core/contract/label';
import { useProject } from '../../../app/project';
import { useEstimates } from '../estimates-store';
import { useLabelStore } from '../store';
import { factsOf, proseOf, type Fact } from './columns';

/** Past this many nodes, a picture of the whole graph says little about one of them. */
const MOST_READABLE_NODES = 500;

export type ViewId = 'document' | 'site' | 'ties';

/** The ways of showing the node that is being judged, and which of them has the middle of the window. */
export const useSubjectStore = defineStore('label-subject', () => {
  const project = useProject();
  const label = useLabelStore();
  const results = useEstimates();

  const prose = computed(() => project.network && proseOf(project.network));
  /** The most telling first. Positions that are no columns of the data are only those of a drawing. */
  const offered = computed((): ViewId[] => {
    const { network, hasTies } = project;
    if (!network) return [];
    const mapped: ViewId[] = network.coordinates?.geographic || network.coordinates?.columns ? ['site'] : [];
    const tied: ViewId[] = network.construction ? [] : ['ties'];
    return [
      ...(prose.value ? (['document'] as const) : []),
      ...(hasTies ? [...tied, ...mapped] : [...mapped, ...tied]),
    ];
  });

  /** The view that is in front, or that was before the graph. */
  const view = ref<ViewId>();
  const graphInFront = ref(false);
  watch(
    offered,
    ([first]) => {
      const isSmall = project.network !== undefined && project.network.ids.length <= MOST_READABLE_NODES;
      view.value = first;
      graphInFront.value = !first || (first === 'ties' && !project.hasTies && isSmall);
    },
    { immediate: true, flush: 'sync' },
  );

  const node = computed(() => label.nodeOf(label.shown));
  /** A pooled measurement is shown on the graph, which can light up its nodes. */
  const available = computed(() => view.value !== undefined && !label.shown?.measurement);

  /** Nothing that the model believes is shown for an audited node, lest it sway the answer that scores the model. */
  const blind = computed(() => label.item?.origin === 'audit');
  const estimates = computed(() => (blind.value ? undefined : results.estimates));

  /** The node's cells, but for its name and the answers of an example. */
  function facts(at: number, { withProse = false } = {}): Fact[] {
    const { attributes, ids, nameAttribute } = project.network!;
    const shown = attributes.filter(
      (column) =>
        column.name !== nameAttribute &&
        column.name !== project.question?.label.practice?.column &&
        (withProse || !prose.value?.passages.includes(column)),
    );
    return [...(project.nameOf(at) === ids[at] ? [] : [{ name: 'id', text: ids[at] }]), ...factsOf(shown, at)];
  }

  return {
    ...{ prose, offered, view, graphInFront, node, available, blind, estimates, facts },
    inFront: computed(() => available.value && !graphInFront.value),
    estimateAt: (at: number): AnswerLabel | undefined => estimates.value && estimateOf(estimates.value, at),
    labelOf: (at: number): AnswerLabel | undefined => label.answerOf({ id: project.network!.ids[at] })?.label,
    turnTo: (at: number): void => label.turnTo({ id: project.network!.ids[at] }),
    toggleGraph: (): void => void (graphInFront.value = !available.value || !graphInFront.value),
  };
});
