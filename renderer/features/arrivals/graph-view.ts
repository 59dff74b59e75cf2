import { computed } from 'vue';
import type { Marks, ScaleColouring } from '../../../core/charts/graph/scene';
import { useProject } from '../../app/project';
import { useStepView, type StepView } from '../../app/workbench';
import { useChunk } from './chunk-value';
import { useForecast } from './forecast';
import { useModels } from './models';

/** Puts p and w, the admitted arrivals and the newcomer that is looked at on the graph and in the node table. */
export function useArrivalsView(): void {
  const [project, models, forecast] = [useProject(), useModels(), useForecast()];
  const attachment = useChunk(() => models.model?.attachment);

  function byNode(ids: readonly string[], values: ArrayLike<number>, blank = NaN): Float64Array {
    const spread = new Float64Array(project.network!.ids.length).fill(blank);
    ids.forEach((id, k) => {
      const node = project.nodeOf(id);
      if (node !== undefined) spread[node] = values[k];
    });
    return spread;
  }

  const learned = computed((): ScaleColouring[] => {
    if (!attachment.value) return [];
    const { ids, p, w } = attachment.value;
    const likeliest = p.reduce((most, chance) => Math.max(most, chance), 0);
    const missing = 'Arrived later';
    return [
      { kind: 'scale', title: 'Link probability (p)', values: byNode(ids, p), missing, range: [0, likeliest] },
      { kind: 'scale', title: 'Link weight (w)', values: byNode(ids, w), missing },
    ];
  });

  const effect = computed((): ScaleColouring[] => {
    const effects = forecast.inspection?.effects ?? [];
    if (effects.length === 0) return [];
    const values = byNode(
      effects.map(({ id }) => id),
      effects.map(({ change }) => change),
      0,
    );
    return [{ kind: 'scale', title: "Newcomer's effect", values, diverging: true }];
  });

  const marks = computed((): Marks[] => {
    const admitted = models.model?.admitted ?? [];
    const rated = models.model?.source.kind === 'ratings';
    const nodesOf = (measured: boolean): number[] =>
      project.nodesOf(admitted.filter(({ value }) => (rated || value !== undefined) === measured).map(({ id }) => id));
    const all: Marks[] = [
      { label: 'No value yet', style: 'pick', nodes: forecast.waiting },
      { label: 'Admitted', style: 'checked', nodes: nodesOf(true) },
      { label: 'Admitted on a prediction', style: 'required', nodes: nodesOf(false) },
    ];
    return all.filter(({ nodes }) => nodes.length > 0);
  });

  const newcomer = computed((): StepView['newcomer'] => {
    const prediction = forecast.shown;
    if (!prediction || forecast.admitted.has(prediction.id)) return undefined;
    const strongest = Math.max(...prediction.links.filter(({ known }) => !known).map(({ probability }) => probability));
    const links = prediction.links.flatMap(({ id, probability, known }) => {
      return project.nodesOf([id]).map((node) => ({ node, strength: known ? 1 : (0.8 * probability) / strongest }));
    });
    return links.length > 0
      ? { label: prediction.title ?? prediction.id, node: project.nodeOf(prediction.id), links }
      : undefined;
  });

  const colourings = computed(() => [...learned.value, ...effect.value]);
  useStepView(() => ({
    colourings: colourings.value,
    columns: colourings.value,
    marks: marks.value,
    newcomer: newcomer.value,
  }));
}
