<script setup lang="ts">
import { NButton } from 'naive-ui';
import type { WayOut } from '../../../core/contract/data';
import { capitalised } from '../../../core/wording';
import { useDataStore } from './store';

defineProps<{ ways: readonly WayOut[]; buttons?: boolean }>();
const data = useDataStore();
</script>

<template>
  <template v-for="way in ways" :key="way.label">
    <NButton v-if="buttons" size="small" @click="data.change(way.options)">{{ capitalised(way.label) }}</NButton>
    <button v-else class="link small" type="button" @click="data.change(way.options)">
      {{ capitalised(way.label) }}
    </button>
  </template>
</template>
