<script setup lang="ts">
import { NButton } from 'naive-ui';
import type { TableKind } from '../../../core/contract/data';
import { useProject } from '../../app/project';
import { CalloutNote } from '../../ui';
import { useDataStore } from './store';

const { kind } = defineProps<{ kind: TableKind }>();
const project = useProject();
const data = useDataStore();

const actions = { labels: 'Add as labels', nodes: 'Join as a node table' };
const other = (): TableKind => (kind === 'labels' ? 'nodes' : 'labels');
</script>

<template>
  <CalloutNote :title="`This looks like a table of ${kind}`">
    Its rows name nodes of “{{ project.document?.name }}”, and it has no edges.
  </CalloutNote>
  <div class="row wrap">
    <NButton type="primary" @click="data.takeAs(kind)">{{ actions[kind] }}</NButton>
    <NButton @click="data.takeAs(other())">{{ actions[other()] }}</NButton>
    <NButton @click="data.change({})">Read as a graph</NButton>
    <NButton @click="data.discard">Cancel</NButton>
  </div>
</template>
