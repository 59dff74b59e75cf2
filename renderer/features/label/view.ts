import { computed, shallowRef, watch } from 'vue';
import type { Colouring, Marks } from '../../../core/charts/graph/scene';
import { goals } from '../../../core/contract';
import { isAnswered, probabilityOf, uncertaintyOf, type Estimates } from '../../../core/contract/label';
import { useProject } from '../../app/project';
import { forEachIndex, inSlices, type Sliced } from '../../app/slices';
import { useStepView, type NodeColumn } from '../../app/workbench';
import { formatPercent } from '../../ui';
import { aboveTitle, soughtClass } from './captions';
import { useEstimates } from './estimates-store';
import { useLabelStore } from './store';

const NO_EVIDENCE = 'No evidence';

interface Layers {
  colourings: Colouring[];
  columns: NodeColumn[];
}

/** Puts the estimates on the graph and in the node table, with marks on what is answered and what is being asked. */
export function useLabelView(): void {
  const project = useProject();
  const store = useLabelStore();
  const results = useEstimates();

  const positive = computed(() => project.question && soughtClass(project.question));
  const layers = shallowRef<Layers>();
  watch(
    [() => results.estimates, positive],
    async ([estimates, wanted], _, onCleanup) => {
      let current = true;
      onCleanup(() => (current = false));
      const made =
        estimates &&
        (await inSlices(layersOf(estimates, wanted, project.question?.label.conclusions?.above), () => current));
      if (current) layers.value = made;
    },
    { immediate: true },
  );

  const answers = computed(() => project.question?.answers ?? []);
  const labelled = computed(() => answers.value.filter(isAnswered));
  const answerMarks = computed((): Marks[] => {
    const givenUp = answers.value.filter(({ status }) => status === 'uncheckable');
    const answered = (found: boolean): number[] =>
      project.nodesOf(labelled.value.filter(({ label }) => (label === positive.value) === found).map(({ id }) => id));
    return [
      { label: 'Cannot be checked', style: 'forbidden', nodes: project.nodesOf(givenUp.map(({ id }) => id)) },
      { label: positive.value ? 'Answered otherwise' : 'Answered', style: 'checked', nodes: answered(false) },
      { label: 'Found', style: 'found', nodes: answered(true) },
    ];
  });
  const answerColumn = computed((): NodeColumn => {
    const names = project.question && goals[project.question.goal].numeric ? undefined : project.question?.classes;
    const places = new Map(names?.map((name, place) => [name, place]));
    const values = new Float64Array(project.network?.ids.length ?? 0).fill(names ? -1 : NaN);
    for (const { id, label } of labelled.value) {
      const node = project.nodeOf(id);
      if (node !== undefined) values[node] = typeof label === 'string' ? places.get(label)! : label!;
    }
    return { title: 'Answer', values, names };
  });

  const current = computed(() => {
    const node = store.nodeOf(store.shown);
    return node === undefined ? Array.from(store.members?.nodes ?? []) : [node];
  });
  const pooled = computed(() => current.value.length > 2);
  const marks = computed((): Marks[] => [
    ...answerMarks.value,
    { label: 'Now asking', style: 'current', nodes: pooled.value ? [] : current.value },
  ]);
  const highlight = computed(() => {
    if (store.showInformed && store.item?.informed.length) return [...current.value, ...store.item.informed];
    return pooled.value ? current.value : undefined;
  });
  const columns = computed(() => [answerColumn.value, ...(layers.value?.columns ?? [])]);

  useStepView(() => ({
    colourings: layers.value?.colourings,
    marks: marks.value,
    highlight: highlight.value,
    columns: columns.value,
  }));
}

function* layersOf(estimates: Estimates, positive?: string, above?: number): Sliced<Layers> {
  const { evidence } = estimates;
  function* perNode(value: (node: number) => number): Sliced<Float64Array> {
    const values = new Float64Array(evidence.length);
    yield* forEachIndex(values.length, (node) => (values[node] = value(node)));
    return values;
  }
  const scale = (title: string, values: Float64Array): Colouring => {
    return { kind: 'scale', title, values, missing: NO_EVIDENCE };
  };
  /** The chances come first, since they are what was asked for. */
  function* withChances(
    { colourings, columns }: Layers,
    title: string,
    chance: (node: number) => number,
  ): Sliced<Layers> {
    const values = yield* perNode(chance);
    return {
      colourings: [{ kind: 'scale', title, values, chances: true, missing: NO_EVIDENCE }, ...colourings],
      columns: [{ title, values, format: formatPercent }, ...columns],
    };
  }
  const uncertainty = yield* perNode((node) => uncertaintyOf(estimates, node));

  if (estimates.kind === 'values') {
    const mean = yield* perNode((node) => (evidence[node] ? estimates.mean[node] : NaN));
    const layers = {
      colourings: [scale('Estimate', mean), scale('Uncertainty', uncertainty)],
      columns: [
        { title: 'Estimate', values: mean },
        { title: 'Uncertainty', values: uncertainty },
      ],
    };
    const { chanceAbove, scaleKnown } = estimates;
    if (!chanceAbove || !scaleKnown || above === undefined) return layers;
    return yield* withChances(layers, aboveTitle(above), (node) => (evidence[node] ? chanceAbove[node] : NaN));
  }

  const { classes: names, confidence } = estimates;
  const values = yield* perNode((node) => (evidence[node] ? estimates.predicted[node] : -1));
  const layers: Layers = {
    colourings: [
      { kind: 'categories', title: 'Estimate', values, names, confidence, missing: NO_EVIDENCE },
      scale('Uncertainty', uncertainty),
    ],
    columns: [
      { title: 'Estimate', values, names },
      { title: 'Uncertainty', values: uncertainty, format: formatPercent },
    ],
  };
  const wanted = positive === undefined ? -1 : names.indexOf(positive);
  if (wanted < 0) return layers;
  return yield* withChances(layers, `Chance of ${positive}`, (node) => probabilityOf(estimates, node, wanted));
}
