<script setup lang="ts">
import { NButton } from 'naive-ui';
import type { WayOut } from '../../../core/contract/data';
import { useDataStore } from './store';

defineProps<{ ways: readonly WayOut[]; buttons?: boolean }>();
const data = useDataStore();
const titleOf = ({ label }: WayOut): string => label[0].toUpperCase() + label.slice(1);
</script>

<template>
  <template v-for="way in ways" :key="way.label">
    <NButton v-if="buttons" size="small" @click="data.change(way.options)">{{ titleOf(way) }}</NButton>
    <button v-else class="link small" type="button" @click="data.change(way.options)">{{ titleOf(way) }}</button>
  </template>
</template>
