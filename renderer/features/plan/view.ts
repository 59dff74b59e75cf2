import { computed, shallowRef, watch, type Ref } from 'vue';
import type { Colouring, Marks } from '../../../core/charts/graph/scene';
import type { NodeRole } from '../../../core/contract/plan';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { useStepView, useWorkbench, type NodeColumn } from '../../app/workbench';
import { usePlanStore } from './store';

export type Roles = Record<NodeRole, ArrayLike<number>>;

const NO_ROLES: Roles = { forbid: [], require: [], observed: [] };

/** The nodes in each role. A condition that no longer fits the graph marks none, and planning says why. */
export function useRoles(): Readonly<Ref<Roles>> {
  const project = useProject();
  const roles = shallowRef(NO_ROLES);
  watch(
    [() => project.question?.plan.constraints, () => project.network],
    async ([constraints]) => {
      const found = await service.plan.roles({}).catch(() => NO_ROLES);
      if (constraints === project.question?.plan.constraints) roles.value = found;
    },
    { immediate: true },
  );
  return roles;
}

/** Puts the plan on the graph and in the node table, and keeps the opened pick in step with the selection. */
export function usePlanView(roles: Readonly<Ref<Roles>>): void {
  const project = useProject();
  const workbench = useWorkbench();
  const store = usePlanStore();

  /** The nodes that each pick checks. */
  const covered = computed(() => {
    const ids = store.measured ? store.nodes?.members : store.progress?.picks.map(({ id }) => [id]);
    return (ids ?? []).map(project.nodesOf);
  });
  const picked = computed(() => covered.value.flat());
  const pooled = computed(() => covered.value.some((nodes) => nodes.length > 2));

  const answers = computed(() => project.question?.answers ?? []);
  const known = computed(() => {
    const answered = answers.value.filter(({ status }) => status === 'answered').map(({ id }) => id);
    return [...Array.from(roles.value.observed), ...project.nodesOf(answered)];
  });
  const marks = computed((): Marks[] => [
    { label: 'Already observed', style: 'checked', nodes: known.value },
    { label: 'Required', style: 'required', nodes: roles.value.require },
    {
      label: store.stale && !store.live ? 'Picks (stale)' : 'Picks',
      style: 'pick',
      nodes: pooled.value ? [] : picked.value,
      // Where a newer graph has lost a pick, the later ones would get wrong numbers.
      numbered: !store.measured && picked.value.length === covered.value.length,
    },
    // On top, since a stale plan may have picked them.
    { label: 'Forbidden', style: 'forbidden', nodes: roles.value.forbid },
  ]);

  const ranks = computed(() => {
    if (picked.value.length === 0 || store.live) return undefined;
    const values = new Float32Array(project.network!.ids.length).fill(NaN);
    for (let at = covered.value.length - 1; at >= 0; at--) for (const node of covered.value[at]) values[node] = at + 1;
    return values;
  });
  const columns = computed((): NodeColumn[] => (ranks.value ? [{ title: 'Pick', values: ranks.value }] : []));
  const colourings = computed((): Colouring[] => {
    if (!pooled.value || !ranks.value) return [];
    const names = store.progress!.picks.map(({ id }) => id);
    return [
      {
        kind: 'categories',
        title: 'Measured in',
        names,
        values: ranks.value.map((rank) => rank - 1),
        missing: 'Not measured',
      },
    ];
  });

  const highlight = computed(() => {
    if (store.opened === undefined) return undefined;
    return [...(covered.value[store.opened] ?? []), ...project.nodesOf(store.nodes?.informed[store.opened] ?? [])];
  });

  watch(
    () => workbench.selection,
    (selection) => {
      const isSelected = (nodes?: number[]): boolean =>
        nodes?.length === selection.length && nodes.every((node, at) => node === selection[at]);
      if (isSelected(covered.value[store.opened ?? -1])) return;
      const at = selection.length > 0 ? covered.value.findIndex(isSelected) : -1;
      store.opened = at < 0 ? undefined : at;
    },
    { immediate: true },
  );

  useStepView(() => ({
    marks: marks.value,
    columns: columns.value,
    colourings: colourings.value,
    highlight: highlight.value,
  }));
}
