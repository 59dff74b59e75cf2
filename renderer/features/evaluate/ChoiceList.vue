<script setup lang="ts">
import type { Choice, ComparisonSettings } from '../../../core/contract/evaluate';
import { CheckField, FoldedSection, SchemaForm } from '../../ui';

defineProps<{ choices: readonly Choice[] }>();
const chosen = defineModel<string[]>({ required: true });
const parameters = defineModel<ComparisonSettings['parameters']>('parameters', { required: true });

function choose(id: string, wanted?: boolean): void {
  chosen.value = wanted ? [...chosen.value, id] : chosen.value.filter((other) => other !== id);
}

/** A list, such as class shares, has no control of its own. */
function isAdjustable({ parameters: { properties = {} } }: Choice): boolean {
  return Object.values(properties).some((property) => (property as { type?: string }).type !== 'array');
}
</script>

<template>
  <div class="stack list">
    <template v-for="choice in choices" :key="choice.id">
      <CheckField
        :label="choice.title"
        :model-value="chosen.includes(choice.id)"
        @update:model-value="choose(choice.id, $event)"
      />
      <div v-if="chosen.includes(choice.id) && isAdjustable(choice)" class="settings">
        <FoldedSection title="Settings" nested>
          <SchemaForm
            :schema="choice.parameters"
            :model-value="parameters[choice.id] ?? {}"
            @update:model-value="parameters = { ...parameters, [choice.id]: $event }"
          />
        </FoldedSection>
      </div>
    </template>
  </div>
</template>

<style scoped>
.list {
  gap: 6px;
}
.settings {
  padding-left: 20px;
}
</style>
