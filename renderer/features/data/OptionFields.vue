<script setup lang="ts">
import { importOptions, type ImportRequest } from '../../../core/contract/data';
import { SchemaForm } from '../../ui';
import { useDataStore } from './store';

const { only } = defineProps<{ only: readonly (keyof ImportRequest)[] }>();
const data = useDataStore();

/** A field that was cleared is missing from the form's values, and must be cleared in the request too. */
function change(values: ImportRequest): Promise<void> {
  return data.change(Object.fromEntries(only.map((key) => [key, values[key]])));
}
</script>

<template>
  <SchemaForm :schema="importOptions" :only :model-value="data.request" @update:model-value="change" />
</template>
