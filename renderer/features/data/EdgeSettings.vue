<script setup lang="ts">
import { computed } from 'vue';
import type { ImportRequest, Understanding } from '../../../core/contract/data';
import { CheckField, FoldedSection, SelectField } from '../../ui';
import OptionFields from './OptionFields.vue';
import { useDataStore } from './store';

const { understood } = defineProps<{ understood: Understanding }>();
const data = useDataStore();

const isUnweighted = computed(() => understood.weight === undefined || data.request.weights === 'ignore');
const weightColumns = computed(() => [
  ...(understood.weight === undefined || data.request.weightColumn
    ? [{ value: undefined, label: understood.weight ? 'detected' : 'None' }]
    : []),
  ...(understood.weightChoices ?? []).map((name) => ({ value: name, label: name })),
]);
const edgeFields = computed((): (keyof ImportRequest)[] => [
  ...(understood.weightChoices?.length === 0 ? [] : (['weights', 'negativeWeights'] as const)),
  ...(['gaussian', 'distance'].includes(understood.weightMeaning ?? '') ? (['kernelWidth'] as const) : []),
  'merge',
]);
const neighbourWeights: { value: ImportRequest['weights']; label: string }[] = [
  { value: 'distance', label: '1 / (1 + d / width)' },
  { value: 'gaussian', label: 'Gaussian: exp(−(d / width)²)' },
  { value: 'inverse', label: 'Inverse: 1 / d' },
  { value: 'ignore', label: 'Equal' },
];
const neighbourWeight = computed(
  () =>
    neighbourWeights.find(({ value }) => value === data.request.weights)?.value ??
    (data.request.kernelWidth ? 'gaussian' : 'distance'),
);

function setDistanceColumn(name: string, used?: boolean): Promise<void> {
  const others = (understood.distanceColumns ?? []).filter((other) => other !== name);
  return data.change({ neighbourColumns: used ? [...others, name] : others });
}
</script>

<template>
  <FoldedSection
    v-if="understood.layout === 'points' || understood.distanceColumns"
    title="Nearest neighbours"
    :summary="understood.distanceColumns?.join(', ')"
  >
    <div v-if="understood.distanceChoices" class="columns" role="group" aria-label="Distance columns">
      <CheckField
        v-for="name in understood.distanceChoices"
        :key="name"
        :label="name"
        :model-value="understood.distanceColumns?.includes(name)"
        :disabled="understood.distanceColumns?.join() === name"
        @update:model-value="setDistanceColumn(name, $event)"
      />
    </div>
    <OptionFields :only="['neighbours', 'kernelWidth', 'neighbourScale']" />
    <SelectField
      label="Weight of an edge of length d"
      :options="neighbourWeights"
      :model-value="neighbourWeight"
      @update:model-value="data.change({ weights: $event as ImportRequest['weights'] })"
    />
  </FoldedSection>
  <FoldedSection
    v-else
    title="Weights and repeats"
    :summary="understood.weightChoices && (isUnweighted ? 'unweighted' : understood.weight)"
  >
    <SelectField
      v-if="understood.weightChoices?.length && !understood.table"
      label="Weight"
      :options="weightColumns"
      :model-value="understood.weight"
      @update:model-value="data.change({ weightColumn: $event })"
    />
    <OptionFields :only="edgeFields" />
    <OptionFields v-if="!understood.table" :only="['encoding']" />
  </FoldedSection>
</template>
