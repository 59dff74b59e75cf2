<script setup lang="ts">
import { computed } from 'vue';
import { constraintOptions, holdsAmounts, nodeRoles, type Constraints } from '../../../core/contract/plan';
import { useProject } from '../../app/project';
import { NumberField, PanelSection, SelectField } from '../../ui';
import { captionOf } from './captions';
import ConditionField from './ConditionField.vue';
import RoleEditor from './RoleEditor.vue';
import { usePlanStore } from './store';
import type { Roles } from './view';

const { constraints } = defineProps<{ constraints: Constraints; roles: Roles }>();

const project = useProject();
const store = usePlanStore();
const attributes = computed(() => project.network?.attributes ?? []);
const numeric = computed(() => attributes.value.filter(holdsAmounts).map(({ name }) => name));

type NumberColumn = 'costColumn' | 'importanceColumn' | 'noiseColumn';

/** A column that a newer graph has lost stays on the list, so that it can be unset. */
function columnField(key: NumberColumn): {
  label: string;
  modelValue?: string;
  options: { value: string | undefined; label: string }[];
} {
  const names = [...new Set([...numeric.value, constraints[key] ?? []].flat())];
  const options = [
    { value: undefined, label: 'the same for all' },
    ...names.map((name) => ({ value: name, label: name })),
  ];
  return { ...captionOf(constraintOptions.shape[key]), options, modelValue: constraints[key] };
}

function setCosts(costColumn?: string): Promise<boolean> {
  return store.configure(costColumn ? { costColumn } : { costColumn, spendingCap: undefined });
}
</script>

<template>
  <p class="muted small hint">
    Select nodes on the graph (Shift + drag for an area) or in the table, or name them by a column.
  </p>
  <RoleEditor v-for="role in nodeRoles" :key="role" :role :constraints :nodes="roles[role]" />
  <PanelSection>
    <div class="columns">
      <SelectField v-bind="columnField('costColumn')" @update:model-value="setCosts" />
      <NumberField
        v-bind="captionOf(constraintOptions.shape.spendingCap)"
        optional
        :above="0"
        placeholder="none"
        :disabled="!constraints.costColumn"
        :model-value="constraints.spendingCap"
        @update:model-value="store.configure({ spendingCap: $event })"
      />
      <SelectField
        v-bind="columnField('importanceColumn')"
        @update:model-value="store.configure({ importanceColumn: $event })"
      />
      <SelectField v-bind="columnField('noiseColumn')" @update:model-value="store.configure({ noiseColumn: $event })" />
    </div>
    <ConditionField
      label="Pick and score only where"
      :model-value="constraints.only"
      @update:model-value="store.configure({ only: $event })"
    />
    <p v-if="!attributes.length" class="muted small">
      These take a column of the node table. Join one in the Data step.
    </p>
  </PanelSection>
</template>

<style scoped>
.hint {
  padding: 10px 16px;
  border-bottom: 1px solid var(--line);
}
</style>
