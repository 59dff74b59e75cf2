<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { goals } from '../../../core/contract';
import { describeImport, type Conflict, type ImportResult, type MergeRules } from '../../../core/contract/label';
import { service } from '../../app/client';
import { withoutFlags } from '../../app/without-flags';
import { CalloutNote, formatCount, NameDialog, SmallTable, type TableColumn } from '../../ui';
import { useProject } from '../../app/project';

const { imported } = defineProps<{ imported: ImportResult }>();
const emit = defineEmits<{ settle: [rules: MergeRules]; round: []; review: [reviewer: string]; close: [] }>();
const naming = ref(false);
const project = useProject();

const faults = computed(() => {
  const { unknown, conflicts } = imported;
  const parts = [
    unknown.length > 0 && `${formatCount(unknown.length, 'id is', 'ids are')} not in the graph`,
    conflicts.length > 0 && `${formatCount(conflicts.length, 'label contradicts', 'labels contradict')} an earlier one`,
  ];
  return parts.filter(Boolean).join(', and ');
});

const unknownColumns: TableColumn<ImportResult['unknown'][number]>[] = [
  { title: 'Id', value: ({ id }) => id },
  { title: 'Label', value: ({ label }) => label },
  { title: 'Line', value: ({ line }) => line },
];
const conflictColumns: TableColumn<Conflict>[] = [
  { title: 'Id', value: ({ id }) => id },
  { title: 'Earlier', value: ({ earlier }) => String(earlier) },
  { title: 'Later', value: ({ label }) => String(label) },
  { title: 'Line', value: ({ line }) => line },
];

const settle = (conflicts: MergeRules['conflicts']): void => emit('settle', { conflicts, unknown: 'skip' });
</script>

<template>
  <CalloutNote v-if="imported.applied" tone="success">
    {{ describeImport(imported) }}
    <template
      v-if="imported.guessed && imported.looksCoded && project.question && goals[project.question.goal].numeric"
    >
      They were read as values.
      <button class="link" type="button" @click="service.project.updateQuestion({ goal: 'classes' })">
        Read them as classes
      </button>
    </template>
  </CalloutNote>
  <CalloutNote v-else tone="warning" title="Nothing is added yet">
    In {{ imported.source }}, {{ faults }}.
    <template v-if="imported.unknown.length > 0">Going on leaves out the unknown ids.</template>
    <template #actions>
      <template v-if="imported.conflicts.length > 0">
        <NButton size="small" @click="settle('keep')">Keep the earlier</NButton>
        <NButton size="small" @click="settle('replace')">Take the later</NButton>
        <template v-if="imported.conflicts.some(({ earlierLine }) => !earlierLine)">
          <NButton size="small" @click="emit('round')">Add as a new round</NButton>
          <NButton size="small" @click="naming = true">Add as a second opinion…</NButton>
        </template>
      </template>
      <NButton v-else size="small" @click="settle('refuse')">Add the rest</NButton>
      <button class="link" type="button" @click="emit('close')">Cancel</button>
    </template>
  </CalloutNote>
  <NameDialog
    v-if="naming"
    title="Who gave these labels?"
    action="Add"
    initial=""
    @submit="(name) => emit('review', name)"
    @close="naming = false"
  />
  <CalloutNote v-for="warning in imported.warnings" :key="warning" tone="warning">{{
    withoutFlags(warning)
  }}</CalloutNote>
  <SmallTable
    v-if="imported.conflicts.length > 0"
    title="Conflicts"
    :columns="conflictColumns"
    :rows="imported.conflicts"
    :max-height="150"
  />
  <SmallTable
    v-if="imported.unknown.length > 0"
    title="Unknown ids"
    :columns="unknownColumns"
    :rows="imported.unknown"
    :max-height="150"
  />
</template>
