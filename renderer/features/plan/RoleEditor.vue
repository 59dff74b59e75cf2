<script setup lang="ts">
import { NButton } from 'naive-ui';
import {
  constraintOptions,
  nodeRoles,
  type Constraints,
  type NodeRole,
  type PlanChanges,
} from '../../../core/contract/plan';
import { service } from '../../app/client';
import { notify } from '../../app/notices';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { FoldedSection, formatCount } from '../../ui';
import { captionOf } from './captions';
import ConditionField from './ConditionField.vue';
import { usePlanStore } from './store';

const VERBS = { forbid: 'Forbid', require: 'Require', observed: 'Mark' };

const { role, constraints, nodes } = defineProps<{
  role: NodeRole;
  constraints: Constraints;
  nodes: ArrayLike<number>;
}>();

const project = useProject();
const workbench = useWorkbench();
const store = usePlanStore();

/** Puts the selected nodes on this list or takes them off it. A node is on one list at most. */
function assign(joining: boolean): Promise<boolean> {
  const ids = new Set(workbench.selection.map((node) => project.network!.ids[node]));
  const changes: PlanChanges = {};
  for (const other of joining ? nodeRoles : [role]) {
    // Ids that a newer graph has lost would be refused.
    const rest = constraints[other].filter((id) => !ids.has(id) && project.nodeOf(id) !== undefined);
    changes[other] = joining && other === role ? [...rest, ...ids] : rest;
  }
  return store.configure(changes);
}

/** Only the list can lose a node. One that meets the condition stays, and the analyst is told so. */
async function unmark(): Promise<void> {
  const inRole = new Set(Array.from(nodes));
  const title = captionOf(constraintOptions.shape[role]).label.toLowerCase();
  if (!workbench.selection.some((node) => inRole.has(node))) return notify(`No selected node is ${title}.`, 'info');
  const selected = new Set(workbench.selection);
  if (!(await assign(false))) return;
  const staying = (await service.plan.roles({}))[role].filter((node) => selected.has(node)).length;
  if (staying === 0) return;
  const reason = `by the condition ${constraints[`${role}Where`]}. Change that to lift it`;
  notify(`${formatCount(staying, 'selected node is', 'selected nodes are')} still ${title}, ${reason}.`, 'warning');
}
</script>

<template>
  <FoldedSection
    :title="captionOf(constraintOptions.shape[role]).label"
    :summary="nodes.length ? formatCount(nodes.length, 'node') : 'none'"
  >
    <div class="row wrap">
      <NButton size="small" :disabled="!workbench.selection.length" @click="assign(true)"
        >{{ VERBS[role] }} the selection</NButton
      >
      <NButton v-if="nodes.length" size="small" :disabled="!workbench.selection.length" @click="unmark">Unmark</NButton>
      <span class="grow" />
      <button
        v-if="nodes.length"
        class="link small"
        type="button"
        title="Select them"
        @click="workbench.select(Array.from(nodes))"
      >
        {{ formatCount(nodes.length, 'node') }}
      </button>
      <button
        v-if="nodes.length"
        class="link small"
        type="button"
        @click="store.configure({ [role]: [], [`${role}Where`]: undefined })"
      >
        Clear
      </button>
    </div>
    <ConditionField
      v-if="project.network?.attributes.length"
      :label="captionOf(constraintOptions.shape[`${role}Where`]).label"
      :model-value="constraints[`${role}Where`]"
      @update:model-value="store.configure({ [`${role}Where`]: $event })"
    />
  </FoldedSection>
</template>
