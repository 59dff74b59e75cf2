<script setup lang="ts">
import { computed, watch } from 'vue';
import type { Network } from '../../../core/contract';
import { trainingSource } from '../../../core/contract/arrivals';
import { CalloutNote, CheckField, SelectField } from '../../ui';
import { useModels } from './models';

const { network } = defineProps<{ network: Network; valueOnly: boolean }>();

const models = useModels();
const help = (key: 'value' | 'time'): string | undefined => trainingSource.shape[key].meta()?.description;
const option = ({ name }: { name: string }): { value: string; label: string } => ({ value: name, label: name });
const numeric = computed(() => network.attributes.filter(({ kind }) => kind === 'number'));
const others = computed(() => network.attributes.filter(({ name }) => name !== models.columns.value));
const candidates = computed(() =>
  others.value.filter(({ name }) => name !== models.columns.time && name !== network.nameAttribute),
);

watch(
  numeric,
  async (columns) => {
    if (columns.every(({ name }) => name !== models.columns.value)) await models.guessColumns();
  },
  { immediate: true },
);

function use(name: string, wanted?: boolean): void {
  const rest = models.columns.attributes.filter((own) => own !== name);
  models.columns.attributes = wanted ? [...rest, name] : rest;
}

function orderBy(time = ''): void {
  models.columns.time = time;
  use(time, false);
}
</script>

<template>
  <CalloutNote v-if="numeric.length === 0" title="The nodes have no numbers to predict">
    Join a node table with a numeric column in the Data step.
  </CalloutNote>
  <template v-else>
    <div :class="{ columns: !valueOnly }">
      <SelectField
        label="Value to predict"
        :help="help('value')"
        :options="numeric.map(option)"
        :model-value="models.columns.value"
        @update:model-value="models.guessColumns"
      />
      <SelectField
        v-if="!valueOnly"
        label="Order of arrival"
        :help="help('time')"
        :options="[{ value: '', label: 'Not known' }, ...others.map(option)]"
        :model-value="models.columns.time"
        @update:model-value="orderBy"
      />
    </div>
    <fieldset v-if="!valueOnly && candidates.length > 0" class="known">
      <legend class="muted small">What will be known of a newcomer, besides its links</legend>
      <div class="columns list">
        <CheckField
          v-for="{ name } in candidates"
          :key="name"
          :label="name"
          :model-value="models.columns.attributes.includes(name)"
          @update:model-value="use(name, $event)"
        />
      </div>
    </fieldset>
  </template>
</template>

<style scoped>
.known {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}

.known legend {
  margin-bottom: 6px;
  padding: 0;
}

.list {
  max-height: 150px;
  overflow: auto;
  gap: 6px 10px;
  overflow-wrap: anywhere;
}
</style>
